## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{X} =} pageinv (@var{A})
## Invert each page: @code{X(:,:,k) = inv (A(:,:,k))}.
##
## A page that is a triangle is solved by substitution, and any other by
## elimination with row pivoting.  A singular page gives Inf or NaN and spoils no
## other; one warning names the first.  If an operand is a @code{gpuArray}, so is
## the result.
##
## @example
## @group
## pageinv (cat (3, [1, 1; 0, 1], [0, 1; -1, 0]))(:,:)
##   @result{} 1  -1   0  -1
##      0   1   1   0
## @end group
## @end example
## @seealso{pagemldivide, pagefun}
## @end deftypefn

function X = pageinv (A)

  if (nargin != 1)
    print_usage ();
  endif

  X = __gpulinalg__ ("pageinv", A);

endfunction

%!demo
%! ## The inverse Jacobians of many triangles.
%! J = [1, 0; 0, 1] + rand (2, 2, 1e4) / 4;
%! largest_error = max (abs (pagemtimes (J, pageinv (J)) - [1, 0; 0, 1])(:))

%!assert (pageinv (cat (3, [1, 1; 0, 1], [0, 1; -1, 0])), cat (3, [1, -1; 0, 1], [0, -1; 1, 0]))
%!assert (pageinv (zeros (0, 0, 2)), zeros (0, 0, 2))

%!error <Invalid call to pageinv> pageinv ()
%!error <pages of A must be square, not 1x2> pageinv ([1, 2])
