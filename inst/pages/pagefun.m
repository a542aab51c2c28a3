## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{Y} =} pagefun (@var{f}, @var{A}, @dots{})
## @deftypefnx {} {[@var{R}, @var{p}] =} pagefun (@@chol, @var{A}, @dots{})
## Apply a function to each page: @code{Y(:,:,k) = f (A(:,:,k), @dots{})}.
##
## Dimensions past the second broadcast.  These functions take all pages in one
## pass: @code{mtimes}, @code{mldivide}, @code{mrdivide}, @code{inv}, @code{det},
## @code{chol}, @code{tril}, @code{triu}, @code{transpose} and @code{ctranspose}.
## Any other runs in a loop on the host, and must give results of one size.
## Arguments that are not numbers, such as @qcode{"lower"}, are passed on as they
## are.  If an operand is a @code{gpuArray}, so are the results.
##
## For @code{chol}, a page that is not positive definite is an error.  With the
## second output it is filled with NaN instead, and its @var{p} is not zero.
##
## @example
## @group
## pagefun (@@det, cat (3, [2, 0; 1, 3], [0, 1; 1, 0]))(:)'
##   @result{} 6  -1
## @end group
## @end example
## @seealso{pagemtimes, pagemldivide, pageinv, cellfun}
## @end deftypefn

function varargout = pagefun (f, varargin)

  if (nargin < 2)
    print_usage ();
  endif

  [varargout{1:max(nargout, 1)}] = __gpulinalg__ ("pagefun", f, varargin{:});

endfunction

%!demo
%! ## Which of many random symmetric matrices are positive definite?
%! A = randn (3, 3, 1e4);
%! [~, p] = pagefun (@chol, A + pagetranspose (A));
%! share = mean (p(:) == 0)

%!assert (pagefun (@det, cat (3, [2, 0; 1, 3], [0, 1; 1, 0])), cat (3, 6, -1))
%!assert (pagefun ("chol", cat (3, [4, 0; 2, 2], eye (2)), "Lower"), cat (3, [2, 0; 1, 1], eye (2)))
%!assert (pagefun (@triu, true (2, 2, 2), 1), repmat ([false, true; false, false], 1, 1, 2))
%!assert (pagefun (@kron, cat (3, 1, 2), [1, 10]), cat (3, [1, 10], [2, 20]))

%!error <Invalid call to pagefun> pagefun (@inv)
%!error <F must be a function handle or name> pagefun (1, 1)
%!error <page 2 is not positive definite> pagefun (@chol, cat (3, 1, -1, -1))
%!error <must be "lower" or "upper"> pagefun (@chol, 1, "vector")
%!error <F gives a 1x1 result for page 1, but 1x2 for page 2> pagefun (@(n) 1:n, cat (3, 1, 2))
