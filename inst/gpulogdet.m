## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{ld}, @var{s}] =} gpulogdet (@var{A})
## The logarithm of the modulus of the determinant, and its sign or phase, without
## overflow: @code{det (@var{A})} is @code{@var{s} * exp (@var{ld})}.
##
## @var{A} is a square matrix of any kind, or a Kronecker operator: one product, a
## Kronecker sum, or a sum of two products of square factors.  For a singular @var{A},
## @var{ld} is @code{-Inf} and @var{s} is 0.
##
## @example
## @group
## [ld, s] = gpulogdet (-1e200 * eye (3))
##   @result{} ld = 1381.6
##      s = -1
## @end group
## @end example
## @seealso{det, gpukronop, gpukronsum}
## @end deftypefn

function [ld, s] = gpulogdet (A)

  if (nargin != 1)
    print_usage ();
  elseif (! (isnumeric (A) || islogical (A)))
    error ("gpulinalg:invalid-argument", "gpulogdet: A must be numeric or logical, not %s",
           class (A));
  elseif (! issquare (A))
    error ("gpulinalg:invalid-argument", "gpulogdet: A must be a square matrix");
  endif

  if (! isfloat (A))
    A = double (A);
  endif
  exchanges = 1;
  if (isempty (A))
    pivots = ones (1, "like", full (real (A)));
  elseif (strcmp (__gpulinalg__ ("factor_form", A), "permutation"))
    pivots = ones (1, "like", A(1));
    exchanges = det (gather (A));
  elseif (isdiag (A) || istriu (A) || istril (A))
    pivots = diag (A);
  elseif (issparse (A))
    [pivots, exchanges] = sparse_pivots (A);
  else
    [~, U, P] = lu (A);
    pivots = diag (U);
    exchanges = det (gather (P));
  endif
  [ld, s] = __log_product__ (full (pivots));
  s *= exchanges;

endfunction

function [pivots, exchanges] = sparse_pivots (A)

  [is_done, exchanges] = deal (false, 1);
  if (isgpuarray (A))
    [is_done, pivots] = __gpulinalg__ ("sparse_pivots", A);
  endif
  if (! is_done)
    [~, U, P, Q] = lu (A);
    pivots = diag (U);
    exchanges = det (gather (P)) * det (gather (Q));
  endif

endfunction

%!demo
%! ## The determinant itself overflows.
%! A = gpuArray (gallery ("minij", 300) * 100);
%! [ld, s] = gpulogdet (A)

%!test
%! [ld, s] = gpulogdet (-1e200 * eye (3));
%! assert ([ld, s], [600 * log(10), -1], -eps);
%!assert (nthargout (1:2, @gpulogdet, [1, 2; 2, 4]), {-Inf, 0})
%!assert (nthargout (1:2, @gpulogdet, [0, 2i; 1, 0]), {log(2), -1i})
%!assert (nthargout (1:2, @gpulogdet, []), {0, 1})

%!error <Invalid call to gpulogdet> gpulogdet ()
%!error <gpulogdet: A must be a square matrix> gpulogdet ([1, 2])
%!error <gpulogdet: A must be numeric or logical, not cell> gpulogdet ({1})
