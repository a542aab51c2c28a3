## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{X} =} solve (@var{K}, @var{B}, @var{on_left})
## @code{@var{K} \ @var{B}}, or @code{@var{B} / @var{K}}, for sizes that fit.
## @end deftypefn

function X = solve (K, B, on_left)

  if (K.on_device > isa (B, "gpuArray"))
    B = gpuArray (B);
  elseif (K.on_device < isa (B, "gpuArray"))
    K = resident (K);
  endif
  if (! all (K.dims))
    X = multiply (K', B, on_left);
    return;
  endif

  ## The method is a function's name and its data.  The command kron_divide
  ## reads an "inverse" too.
  method = kept (K, K.notes, "solve", @(~) choose_method (K, on_left));
  switch (method{1})
    case "inverse"
      X = __gpulinalg__ ("gpukronop", method{2:3}, B, on_left);
    case "product"
      X = solve_product (K, B, on_left, method{2:end});
    case "eigenvectors"
      X = solve_by_eigenvectors (B, on_left, method{2:end});
    case "sylvester"
      X = solve_sylvester (B, on_left, method{2:end});
  endswitch

endfunction

function method = choose_method (K, on_left)

  [product, scale] = one_product (K);
  if (! isempty (product))
    method = product_method (K, product, scale);
    return;
  endif

  [parts, shift] = separate (K);
  is_plain = isstruct (parts) && numel ([parts.factors]) == numel (parts);
  if (is_plain)
    product = [parts.factors];
    acting = find (! is_identity (product));
    matrix = @(k) double (parts(k).scale) * double (product{k});
  endif
  if (is_plain && isscalar (acting) && issparse (product{acting}))
    lambda = Q = [];  # its eigenvectors would be full
  else
    [lambda, Q] = diagonalize (K, parts, shift);
  endif

  if (! isempty (Q))
    method = {"eigenvectors", Q.scales, Q.factors, lambda, spread(lambda)};
  elseif (is_plain && isscalar (acting))
    A = matrix (acting);
    product{acting} = A + double (shift) * eye (rows (A));
    method = product_method (K, product, ones (class (K.scales)));
  elseif (is_plain && numel (parts) == 2)
    method = sylvester_method (K, matrix (1), matrix (2), shift);
  else
    refuse (merge (on_left, "operator /", "operator \\"),
            ["a sum can be solved only if it is a shifted product or Kronecker sum of exactly ", ...
             "Hermitian factors, or a Kronecker sum of two; use pcg, gmres or full (K)"]);
  endif

endfunction

## The smallest modulus over the largest.
function ratio = spread (lambda)

  ratio = gather (norm (lambda(:), -Inf) / norm (lambda(:), Inf));
  ratio = merge (ratio >= eps (class (ratio)), 1, double (ratio));

endfunction

function warn_if_singular (ratio)

  if (ratio == 0 || isnan (ratio))
    warning ("Octave:singular-matrix", "matrix singular to machine precision");
  elseif (ratio < 1)
    warning ("Octave:nearly-singular-matrix",
             "matrix singular to machine precision, rcond = %g", ratio);
  endif

endfunction

## The inverse is the product of the factors' own.  Where one is not safe to
## form, an identity takes its place, and the factor's divisors are listed.
function method = product_method (K, product, scale)

  [inverses, divisors] = factor_inverses (K, product);
  if (scale != 0 && has_square_factors (product) && all (cellfun ("isempty", divisors)))
    method = {"inverse", 1 / scale, {inverses}};
  else
    method = {"product", scale, inverses, divisors, factor_sizes(product)};
  endif

endfunction

function X = solve_product (K, X, on_left, scale, inverses, divisors, sizes)

  if (! on_left && any (sizes(1,:) < sizes(2,:)))
    refuse ("operator \\", "a factor has more columns than rows; use full (K)");
  endif
  warn_if_singular (scale != 0);
  substituted = find (! cellfun ("isempty", divisors));
  if (! isempty (substituted))
    X = substitute (X, on_left, divisors, sizes, substituted);
    inverses(substituted) = num2cell (int64 (sizes(2-on_left,substituted)));
  endif
  X = __gpulinalg__ ("gpukronop", merge (scale == 0, scale, 1 / scale), {inverses}, X, on_left);

endfunction

function X = solve_by_eigenvectors (X, on_left, one, Q, lambda, ratio)

  warn_if_singular (ratio);
  X = __gpulinalg__ ("gpukronop", one, Q, X, on_left, ! on_left);
  if (ratio == 0)  # the solution of least norm, as for a matrix
    lambda(lambda == 0) = Inf;
  endif
  if (on_left)
    lambda = lambda.';
  endif
  X ./= lambda;
  X = __gpulinalg__ ("gpukronop", one, Q, X, on_left, on_left);

endfunction

## With the Schur forms  A.' = U * S * U'  and  B = V * T * V',  the system
## B * X + X * A.' = C  becomes triangular.
function method = sylvester_method (K, A, B, shift)

  is_real = isreal (A) && isreal (B) && isreal (shift);
  [U, S] = triangular_form (A.');
  [V, T] = triangular_form (B);
  T += shift * eye (rows (T));
  ratio = spread (result_for (gather (K), diag (T) + diag (S).'));
  forms = cellfun (@(M) result_for (K, M), {U, S, V, T}, "UniformOutput", false);
  method = [{"sylvester", is_real, ratio}, forms];

endfunction

function [U, T] = triangular_form (A)

  [U, T] = schur (full (gather (A)));
  if (! istriu (T))
    [U, T] = rsf2csf (U, T);
  endif

endfunction

## X * K = C is the system of K.', whose Schur forms are these with the order of
## their rows and columns reversed.
function X = solve_sylvester (C, on_left, is_real, ratio, U, S, V, T)

  warn_if_singular (ratio);
  C = full (C);
  if (on_left)
    C = C.';
    [U, V] = deal (conj (U(:,end:-1:1)), conj (V(:,end:-1:1)));
    [S, T] = deal (S(end:-1:1,end:-1:1).', T(end:-1:1,end:-1:1).');
  endif
  columns_of_x = cell (1, columns (C));
  for j = 1:columns (C)
    Y = sylvester (T, S, V' * reshape (C(:,j), rows (T), []) * U);
    columns_of_x{j} = (V * Y * U')(:);
  endfor
  X = [C(:,[]) * real(T([],[])), columns_of_x{:}];
  if (is_real && isreal (C))
    X = real (X);
  endif
  if (on_left)
    X = X.';
  endif

endfunction
