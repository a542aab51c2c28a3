## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{list} =} hard_problems (@var{family}, @var{A}, @var{names})
## What the package can be asked about a matrix of @code{hard_matrices}, or only
## the solves and inverses that @var{names} lists.
##
## Each problem has a @code{name}, a function @code{ours} of a gpuArray, one
## called @code{octaves} of a host matrix, and the number of their
## @code{outputs}.  From those, @code{errors} gives a row of relative backward and
## forward errors.
## @end deftypefn

function list = hard_problems (family, A, names = {})

  list = solves (A, family);
  if (issquare (A))
    list = [list, inverses(A)];
  endif
  if (! isempty (names))
    list = list(ismember ({list.name}, names));
    return;
  endif
  list = [list, singular_values(A), factorizations(A)];
  if (issquare (A))
    list = [list, matrix_functions(A)];
  endif
  if (strcmp (family, "hermitian"))
    list = [list, eigenproblems(A), cholesky_factors(A)];
  endif

endfunction

function p = problem (name, ours, errors, outputs = 1, octaves = ours)
  p = struct ("name", name, "ours", ours, "octaves", octaves, "errors", errors, "outputs", outputs);
endfunction

function r = relative (difference, scale)
  r = norm (difference, 1) / max (scale, realmin ());
endfunction

function r = distance (X, Y)
  r = relative (X - Y, norm (Y, 1));
endfunction

## A as the second of two pages, after a harmless one.
function varargout = as_page (f, A)
  [varargout{1:max (nargout, 1)}] = f (cat (3, eye (size (A)), A));
  varargout = cellfun (@(X) X(:,:,2), varargout, "UniformOutput", false);
endfunction

## The unknowns are in the units of the columns, so that each of them counts.
function list = solves (A, family)

  W = double (A);
  X = randn (columns (A), 4) ./ max (vecnorm (W, Inf)', realmin (class (A)))  * sqrt (norm (W, 1));
  B = cast (W * X, class (A));
  in_units = @(X) vecnorm (W, Inf)' .* X;
  errors = @(Y) [relative(W * Y - double (B), norm (W, 1) * norm (Y, 1)), ...
                 distance(in_units (Y), in_units (X))];
  if (strcmp (family, "wide"))  # the solution of least norm is a sum of rows, each of which counts
    X = (W ./ max (vecnorm (W, Inf, 2), realmin ()))' * randn (rows (A), 4);
    B = cast (W * X, class (A));
    errors = @(Y) [relative(W * Y - double (B), norm (W, 1) * norm (Y, 1)), distance(Y, X)];
  endif

  [left, right] = deal (@(A) A \ B, @(A) (B' / A')');
  list = [problem("\\", left, errors), problem("/", right, errors)];
  if (issquare (A))
    list = [list, problem("pagemldivide", @(A) as_page (@(P) pagemldivide (P, B), A), errors, 1, left), ...
            problem("pagemrdivide", @(A) as_page (@(P) pagemrdivide (B', P), A')', errors, 1, right)];
  endif
  if (strcmp (family, "triangular"))
    list = [list, problem("gputrsm", @(A) gputrsm (A, B), errors, 1, left)];
  endif

endfunction

function list = inverses (A)

  W = double (A);
  [inverse, ~] = inv (W);
  residual = @(X) min (norm (W * X - eye (rows (W)), 1), norm (X * W - eye (rows (W)), 1));
  errors = @(X) [residual(X) / norm(W, 1) / norm(X, 1), distance(X, inverse)];
  logdet = sum (log (abs (diag (lu (W)))), "extra");
  ## The scale keeps the determinant in range.
  scale = pow2 (-round (max (logdet / log (2) / rows (A), log2 (realmin (class (A))) / 2)));
  scaled_det = @(A) det (A * scale);
  det_error = @(d) distance (d, scaled_det (W));
  logdet_error = @(d) abs (d - logdet) * (abs (d - logdet) > 4 * eps (class (A)) * abs (logdet));
  list = [problem("inv", @inv, errors), ...
          problem("pageinv", @(A) as_page (@pageinv, A), errors, 1, @inv), ...
          problem("det", scaled_det, det_error), ...
          problem("pagefun (@det)", @(A) as_page (@(P) pagefun (@det, P), A * scale), det_error, ...
                  1, scaled_det), ...
          problem("gpulogdet", @gpulogdet, logdet_error), ...
          problem("rcond", @rcond, @(r) beyond_factor (10, r, rcond (A), eps (class (A))))];

endfunction

## 1 if two estimates, where they are above the floor, differ by more than the factor.
function wrong = beyond_factor (factor, x, y, floor)
  wrong = double (! (abs (log (max (x, floor) / max (y, floor))) <= log (factor)));
endfunction

function e = unitary_error (Q)
  e = norm (Q' * Q - eye (columns (Q)), 1) / sqrt (rows (Q));
endfunction

function list = factorizations (A)

  W = double (A);
  by_columns = @(D) max (vecnorm (D, 1) ./ max (vecnorm (W, 1), realmin ()));
  list = [problem("lu", @lu, @(L, U) [distance(L * U, W), by_columns(L * U - W)], 2), ...
          problem("qr", @(A) qr (A, 0), @(Q, R) [by_columns(Q * R - W), unitary_error(Q)], 2)];

endfunction

## Jacobi's method finds even the small singular values of a graded matrix.
function [U, s, V] = accurate_svd (W)
  svd_driver ("gejsv", "local");
  [U, S, V] = svd (W, "econ");
  s = diag (S);
endfunction

## The error of each value is measured against what rounding the entries can do to it.
function e = value_error (values, exact, U, W, V)
  e = max (abs (values - exact) ./ max (sum (abs (U) .* (abs (W) * abs (V)))', realmin ()));
endfunction

function list = singular_values (A)

  W = double (A);
  [U, s, V] = accurate_svd (W);
  k = find (s >= 10 * eps (class (A)) * s(1));  # the others are zeros for all purposes
  errors = @(t) [distance(t, s), value_error(t(k), s(k), U(:,k), W, V(:,k))];
  with_vectors = @(P, S, Q) [errors(diag (S)), distance(P * S * Q', W), unitary_error(P), unitary_error(Q)];
  ## Where no singular value is near the tolerance, the rank is certain.
  tolerance = max (size (A)) * eps (class (A)) * s(1);
  wrong_rank = @(r) double (r < nnz (s > 2 * tolerance) || r > nnz (s > tolerance / 2));
  pseudo_inverse = V(:,s > tolerance) * (U(:,s > tolerance) ./ s(s > tolerance)')';
  is_well_posed = ! any (s > tolerance & s < sqrt (eps (class (A))) * s(1));
  pinv_errors = @(X) [relative((W * X) * (W / s(1)) - W / s(1), norm (W, 1) * norm (X, 1)), ...
                      is_well_posed * distance(X, pseudo_inverse)];
  list = [problem("svd", @svd, errors), problem("svd with vectors", @(A) svd (A, "econ"), with_vectors, 3), ...
          problem("norm", @norm, @(x) distance (x, s(1))), ...
          problem("cond", @cond, @(c) errors ([s(1:end-1); s(1) / c])), ...
          problem("rank", @rank, wrong_rank)];
  if (all (s > 2 * tolerance | s < tolerance / 2))
    list = [list, problem("pinv", @pinv, pinv_errors), ...
            problem("null", @null, @(N) [relative(W * N, norm (W, 1) * norm (N, 1)), unitary_error(N), ...
                                         wrong_rank(columns (A) - columns (N))]), ...
            problem("orth", @orth, @(Q) [distance(Q * (Q' * W), W), unitary_error(Q), ...
                                         wrong_rank(columns (Q))])];
  endif

endfunction

function list = eigenproblems (A)

  W = double (A);
  [V, ~] = eig (W);
  lambda = eig (W);
  [R, indefinite] = chol (W);
  if (! indefinite)
    [~, s, V] = accurate_svd (R);
    [lambda, V] = deal (flipud (s) .^ 2, fliplr (V));
  endif
  errors = @(mu) [distance(mu, lambda), value_error(mu, lambda, V, W, V)];
  with_vectors = @(X, D) [errors(diag (D)), distance(X * D * X', W), unitary_error(X)];
  M = cast (full (gallery ("tridiag", rows (A), 1, 4, 1)), class (A));
  of_pair = @(X, D) relative (W * X - double (M) * X * D, norm (W, 1) * norm (X, 1));
  list = [problem("eig", @eig, errors), problem("eig with vectors", @eig, with_vectors, 2), ...
          problem("eig of a pair", @(A) eig (A, M), of_pair, 2)];

endfunction

## Where rounding decides whether the matrix is definite, there is nothing to compare.
function list = cholesky_factors (A)

  list = [];
  W = double (A);
  d = sqrt (abs (diag (W)));
  if (all (diag (W) > 0) && min (eig (W ./ (d * d'))) > 10 * rows (A) * eps (class (A)))
    errors = @(R) max (abs (R' * R - W)(:) ./ (d * d')(:));
    inverse = chol2inv (chol (W));
    inverse_error = @(X) distance (d .* X .* d', d .* inverse .* d');
    list = [problem("chol", @chol, errors), ...
            problem("pagefun (@chol)", @(A) as_page (@(P) pagefun (@chol, P), A), errors, 1, @chol), ...
            problem("cholinv", @cholinv, inverse_error), ...
            problem("chol2inv", @(A) chol2inv (chol (A)), inverse_error)];
  endif

endfunction

function list = matrix_functions (A)

  W = double (A);
  n = rows (A);
  X = randn (n);
  C = cast (W * X + X * W', class (A));
  ## Where the solution overflows, Octave returns a multiple of it, and the package Inf.
  backward = @(Y) merge (all (isfinite (Y(:))), relative (W * Y + Y * W' - double (C), norm (W, 1) * norm (Y, 1)), 0);
  errors = @(Y) [backward(Y), distance(Y, X)];
  list = problem ("sylvester", @(A) sylvester (A, A', C), errors);

  ## The norm is moderate or large, and the exponential in range.
  for factor = [-4, 300i] / pow2 (nextpow2 (norm (W, 1)))
    exponential = expm (factor * W / 3) ^ 3;  # rounded otherwise than Octave's answer
    if (norm (exponential, 1) < 1e20)
      list(end+1) = problem (sprintf ("expm with a norm of %d", merge (isreal (factor), 4, 300)),
                             @(A) expm (factor * A), @(E) distance (E, exponential));
    endif
  endfor

endfunction
