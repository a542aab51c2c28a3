## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{solve}, @var{request}, @var{scale}] =} shift_and_invert (@var{request}, @var{shift})
## The function @code{@var{solve} (x) = (A - pole * B) \ x} for a request of @code{eigs}.
##
## The pole is @var{shift}, or a little below if that is an eigenvalue.
## @var{request} gains the field @code{pole}, and its order is then for the values
## @code{1 ./ (lambda - pole)}.  @var{scale} is the size of a typical eigenvalue,
## or 0 if A is a function, whose pole cannot move.
## @end deftypefn

function [solve, request, scale] = shift_and_invert (request, shift)

  if (is_function_handle (request.A))
    [solve, pole, scale] = deal (request.A, shift, 0);
  else
    B = request.B;
    if (isempty (B))
      B = eye (request.n);
    endif
    scale = max (typical_eigenvalue (request.A, request.B), abs (shift));
    [solve, pole] = nearest_solver (request.A, B, shift, scale,
                                    request.is_hermitian && isreal (shift));
  endif
  offset = pole - request.sigma;
  request.pole = pole;
  request.order = @(theta) nearest_first (theta, offset);

endfunction

## Rounding splits a multiple eigenvalue at SIGMA into a cloud, whose middle would
## converge slowly.  So such values count as equally near, and its edge is taken.
function positions = nearest_first (theta, offset)

  distances = max (abs (offset + 1 ./ theta), abs (offset) / 100);
  [~, positions] = sortrows ([distances, -abs(theta)]);

endfunction

function scale = typical_eigenvalue (A, B)

  if (isnumeric (A))
    [norms, scale] = row_norms (A);
    is_finite = all (isfinite (norms));
  else
    [centre, radius] = __enclosing_disc__ (A);
    scale = abs (centre) + radius;
    is_finite = isfinite (scale);
    scale += (scale == 0);
  endif
  if (! isempty (B))
    [norms, typical] = row_norms (B);
    is_finite = is_finite && all (isfinite (norms));
    scale /= typical;
  endif
  if (! is_finite)
    error ("eigs: A and B must be finite");
  endif

endfunction

function [solve, pole] = nearest_solver (A, B, shift, scale, is_hermitian)

  for pole = shift - [0, 10 .^ (-11:2:1)] * scale
    if (isobject (A))
      solve = __shifted_solver__ (A, pole, B);
    elseif (abs (pole) == 0)  # A may have its factors already
      solve = matrix_solver (A);
    else
      solve = matrix_solver (A - pole * B);
    endif
    if (! isempty (solve) && (! is_hermitian || acts_as_hermitian (solve, __probe_vector__ (A))))
      return;
    endif
  endfor
  error ("eigs: A - SIGMA * B is singular for every SIGMA, so the eigenvalues are not defined");

endfunction

## Within rounding of an eigenvalue, which the pivots need not show, the solves'
## errors are as large as their results, and Lanczos's recurrence does not hold.
function tf = acts_as_hermitian (solve, b)

  x = solve (b);
  x_norm = norm (x);
  tf = gather (abs (dot (b, solve (x / x_norm)) / x_norm - 1) <= 1e-6);

endfunction

## Empty if a pivot is lost to cancellation.  The condition number would not do as
## a test, since a graded matrix has a huge one and still gives accurate solutions.
function solve = matrix_solver (S)

  if (issparse (S))
    is_regular = __gpulinalg__ ("try_divide", S, __probe_vector__ (S));
    solve = @(x) solve_sparse (S, x);
  else
    [L, U, P] = lu (S);
    is_regular = all (abs (diag (U)) > 4096 * eps * sum (abs (L .* U.'), 2));
    solve = @(x) U \ (L \ (P * x));
  endif
  if (! is_regular)
    solve = [];
  endif

endfunction

function x = solve_sparse (S, b)

  [is_done, x] = __gpulinalg__ ("try_divide", S, b);
  if (! is_done)
    x = S \ b;
  endif

endfunction
