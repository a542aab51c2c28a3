## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{X} =} pagemldivide (@var{A}, @var{B})
## Solve a system on each page: @code{X(:,:,k) = A(:,:,k) \ B(:,:,k)}.
##
## Dimensions past the second broadcast.
## A page that is a triangle is solved by substitution, and any other by
## elimination with row pivoting.  A singular page gives Inf or NaN and spoils no
## other; one warning names the first.  If an operand is a @code{gpuArray}, so is
## the result.
##
## @example
## @group
## squeeze (pagemldivide (cat (3, [0, 1; 1, 0], [2, 0; 0, 4]), [4; 8]))
##   @result{} 8   2
##      4   2
## @end group
## @end example
## @seealso{pagemrdivide, pageinv, pagemtimes, pagefun}
## @end deftypefn

function X = pagemldivide (A, B)

  if (nargin != 2)
    print_usage ();
  endif

  X = __gpulinalg__ ("pagemldivide", A, B);

endfunction

%!demo
%! ## The parabolas through ten thousand triples of points.
%! x = [-1; 0; 1] + rand (3, 1, 1e4) / 2;
%! coefficients = pagemldivide (x .^ [2, 1, 0], exp (x));
%! average = mean (coefficients, 3)'

%!assert (pagemldivide (cat (3, [0, 1; 1, 0], [2, 0; 0, 4]), [4; 8]), cat (3, [8; 4], [2; 2]))
%!assert (pagemldivide (cat (3, 2, 4), [4; 8]), cat (3, [2; 4], [1; 2]))
%!warning <singular to machine precision, first on page 2>
%! pagemldivide (cat (3, eye (2), ones (2), ones (2)), [1; 2]);

%!error <Invalid call to pagemldivide> pagemldivide (1)
%!assert (pagemldivide ([1; 1], cat (3, [1; 3], [2; 6])), cat (3, 2, 4), 1e-14)
%!error <op1 is 2x2, op2 is 1x2> pagemldivide (eye (2), [1, 2])
