## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{X} =} pagemrdivide (@var{B}, @var{A})
## Divide from the right on each page: @code{X(:,:,k) = B(:,:,k) / A(:,:,k)}.
##
## Dimensions past the second broadcast.
## A page that is a triangle is solved by substitution, and any other by
## elimination with row pivoting.  A singular page gives Inf or NaN and spoils no
## other; one warning names the first.  If an operand is a @code{gpuArray}, so is
## the result.
##
## @example
## @group
## pagemrdivide ([4, 8], cat (3, [0, 1; 1, 0], [2, 0; 0, 4]))(:,:)
##   @result{} 8   4   2   2
## @end group
## @end example
## @seealso{pagemldivide, pageinv, pagemtimes, pagefun}
## @end deftypefn

function X = pagemrdivide (B, A)

  if (nargin != 2)
    print_usage ();
  endif

  X = __gpulinalg__ ("pagemrdivide", B, A);

endfunction

%!demo
%! ## The gains P / (P + R) of three Kalman filters that observe their whole state.
%! P = [2, 1; 1, 2];
%! gains = pagemrdivide (P, P + cat (3, 0.1, 1, 10) .* [1, 0; 0, 1])

%!assert (pagemrdivide ([4, 8], cat (3, [0, 1; 1, 0], [2, 0; 0, 4])), cat (3, [8, 4], [2, 2]))
%!assert (pagemrdivide ([4, 8], cat (3, 2, 4)), cat (3, [2, 4], [1, 2]))

%!error <Invalid call to pagemrdivide> pagemrdivide (1)
%!error <op1 is 2x1, op2 is 2x2> pagemrdivide ([1; 2], eye (2))
