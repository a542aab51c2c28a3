## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} gpukronsum (@var{A}, @var{B}, @dots{})
## An operator that stands for the Kronecker sum
## @code{kron (@var{A}, I, @dots{}) + kron (I, @var{B}, @dots{}) + @dots{}} of
## square matrices, which is applied without being formed.
##
## The factors and the result are as for @code{gpukronop}.  SciPy's
## @code{kronsum} takes its arguments in the other order.
##
## @example
## @group
## T = [2, -1; -1, 2];
## eig (gpukronsum (T, T))'
##   @result{} 2   4   4   6
## @end group
## @end example
## @seealso{gpukronop, gpulogdet, sylvester}
## @end deftypefn

function K = gpukronsum (varargin)

  if (nargin < 1)
    print_usage ();
  endif

  for k = 1:nargin
    A = varargin{k};
    if (! (isnumeric (A) || islogical (A) || isa (A, "gpukronop")))
      error ("gpulinalg:invalid-argument",
             "gpukronsum: argument %d must be numeric or logical, not %s", k, class (A));
    endif
    varargin{k} = gpukronop (A);
    if (! issquare (varargin{k}))
      error ("gpulinalg:invalid-argument", "gpukronsum: argument %d must be square, not %dx%d",
             k, size (varargin{k}));
    endif
  endfor
  K = __kron_sum__ (varargin{:});

endfunction

%!demo
%! ## Poisson's equation on a cube, solved through three small eigenproblems.
%! T = gpuArray (full (gallery ("tridiag", 50)));
%! L = gpukronsum (T, T, T);
%! f = ones (50^3, 1);
%! residual = norm (L * (L \ f) - f)

%!assert (full (gpukronsum ([1, 2; 3, 4], [0, 10; 0, 0])),
%!        [1, 10, 2, 0; 0, 1, 0, 2; 3, 0, 4, 10; 0, 3, 0, 4])

%!error <Invalid call to gpukronsum> gpukronsum ()
%!error <gpukronsum: argument 2 must be square, not 1x2> gpukronsum (1, [1, 2])
%!error <gpukronsum: argument 1 must be numeric or logical, not char> gpukronsum ("a", 1)
