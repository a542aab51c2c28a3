## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{X}, @var{lambda}] =} iterated_eigenpairs (@var{request})
## Those wanted pairs of @code{A * x = lambda * B * x} that converge, the most
## wanted first.  @var{request} comes from @code{eigs_request}.
## @end deftypefn

## krylov_schur is given a standard problem.  With  B = C' * C  and  S = A - pole * B:
##
##                                       operator          its pairs
##   an end of the spectrum              C' \ A / C        lambda,               C * x
##   a shift, Hermitian A, definite B    C * inv (S) * C'  1 / (lambda - pole),  C * x
##   a shift, otherwise                  S \ B             1 / (lambda - pole),  x

function [X, lambda] = iterated_eigenpairs (request)

  if (! is_function_handle (request.A))
    warning ("off", "Octave:singular-matrix", "local");
    warning ("off", "Octave:nearly-singular-matrix", "local");
  endif
  is_matrix = isnumeric (request.A);
  if (is_matrix)  # as in Octave
    request.A = double (request.A);
    if (! issparse (request.A) && ! strcmp (__gpulinalg__ ("factor_form", request.A), "general"))
      request.A = sparse (request.A);  # abs and lu would fill a diagonal or permutation matrix
    endif
  endif
  request.B = double (request.B);
  request.with_vectors |= is_matrix || ! isempty (request.B);

  if (ischar (request.sigma))
    [X, lambda] = at_an_end (request);
  else
    [X, lambda] = near_the_shift (request);
  endif
  if (is_matrix && ! isempty (lambda))
    is_right = has_small_residual (request.A, request.B, X, lambda, request.tol);
    X = X(:,is_right);
    lambda = lambda(is_right,1);
  endif

endfunction

function [X, lambda] = at_an_end (request)

  A = request.A;
  if (! is_function_handle (A))
    A = @(x) A * x;
  endif
  if (isempty (request.B))
    [X, lambda] = krylov_schur (A, request);
    return;
  endif

  [R, Q] = cholesky_factor (request);
  if (isempty (R))
    refuse_eigs ('B must be Hermitian and positive definite, unless SIGMA is "sm" or a number');
  endif
  [X, lambda] = through_factor (@(y) R' \ (Q' * A (Q * (R \ y))), R, Q, request);

endfunction

function [X, lambda] = near_the_shift (request)

  [B, R] = deal (request.B, []);
  if (request.is_hermitian && ! isempty (B))
    [R, Q] = cholesky_factor (request);
    ## A pivot of rounding errors means that B is only semi-definite.
    if (! isempty (R) && any (full (abs (diag (R))) .^ 2 < 1e-10 * (Q' * full (real (diag (B))))))
      R = [];
    endif
  endif
  if (! (request.is_hermitian && (isempty (B) || ! isempty (R))))
    [X, lambda] = near_the_shift_in_general (request);
    return;
  endif

  [solve, request] = shift_and_invert (request, real (request.sigma));
  if (isempty (B))
    [X, theta] = krylov_schur (solve, request);
  else
    [X, theta] = through_factor (@(y) R * (Q' * solve (Q * (R' * y))), R, Q, request);
  endif
  lambda = request.pole + 1 ./ theta;

endfunction

## Unless the operator is Hermitian, an eigenvalue at the pole spoils the others
## even when it is deflated.  So the pole steps away, and the search is repeated.
function [X, lambda] = near_the_shift_in_general (request)

  [B, pole] = deal (request.B, request.sigma);
  for attempt = 1:3
    [solve, inverted, scale] = shift_and_invert (request, pole);
    inverted.is_hermitian = false;
    if (! isempty (B))
      solve = @(x) solve (B * x);
    endif
    [X, theta] = krylov_schur (solve, inverted);
    lambda = inverted.pole + 1 ./ theta;
    reach = min ([max(1 ./ abs (theta)), scale]);
    if (! any (abs (theta) * reach > 1e5))
      break;
    endif
    pole = inverted.pole - 1e-4 * reach;
  endfor
  if (! (isempty (B) || isempty (lambda)))
    [X, lambda] = normalised (X, lambda, request);
  endif

endfunction

## R' * R = Q' * B * Q.  R is empty if B is not positive definite.
function [R, Q] = cholesky_factor (request)

  [R, Q, B] = deal (request.R, request.Q, request.B);
  d = full (real (diag (B)));
  failed = false;
  if (! isempty (R) || ! request.has_hermitian_B || ! all (d > 0))
    return;
  elseif (isdiag (B))
    R = diag (sqrt (d));
  elseif (issparse (B))
    [R, failed, Q] = chol (B);
  else
    [R, failed] = chol (B);
  endif
  if (failed)
    R = [];
  endif

endfunction

## The pairs of an operator that acts on  R * Q' * x.
function [X, theta] = through_factor (operator, R, Q, request)

  if (! isempty (request.v0))
    request.v0 = R * (Q' * request.v0);
  endif
  [X, theta] = krylov_schur (operator, request);
  if (! isempty (X))
    X = Q * (R \ X);
  endif

endfunction

## Scale each x so that x' * B * x has modulus 1, unless it vanishes.  A Hermitian
## pair with B definite on the span of X has real values and B-orthonormal vectors.
function [X, lambda] = normalised (X, lambda, request)

  B = request.B;
  if (request.is_hermitian && all (abs (imag (lambda)) <= sqrt (eps) * max (abs (lambda))))
    lambda = real (lambda);
    if (request.is_real)  # rounding may split a double value into conjugates
      X = real (X) + imag (X);
    endif
    gram = gather (X' * (B * X));
    [R, failed] = chol ((gram + gram') / 2);
    if (! failed)
      X *= inv (R);
      return;
    endif
  endif
  Y = B * X;
  [squares, bounds] = gather (abs (dot (X, Y, 1)), vecnorm (Y, 2, 1));
  X ./= sqrt (merge (squares > sqrt (eps) * bounds, squares, 1));

endfunction

## The iteration's errors are relative to the norm of its operator, which may be
## far above the wanted values.  So each row of the true residual is held against
## that row of the matrices, or against a typical row if that is larger.
function tf = has_small_residual (A, B, X, lambda, tol)

  [a, typical] = row_norms (A);
  if (isempty (B))
    [B, b] = deal (1);
  else
    b = row_norms (B);
  endif
  errors = (A * X - (B * X) .* lambda.') ./ (max (a, typical) + b .* abs (lambda.'));
  tf = gather (vecnorm (errors, 2, 1) <= max (1e-5, 100 * tol) * vecnorm (X, 2, 1));

endfunction
