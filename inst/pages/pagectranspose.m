## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{B} =} pagectranspose (@var{A})
## Conjugate and transpose each page: @code{B(:,:,k) = A(:,:,k)'}.
##
## Octave has this function itself from version 8, and host arrays then get that
## one.
##
## @example
## @group
## size (pagectranspose (ones (2, 3, 4)))
##   @result{} 3   2   4
## @end group
## @end example
## @seealso{pagetranspose, pagemtimes, permute}
## @end deftypefn

function B = pagectranspose (A)

  if (nargin != 1)
    print_usage ();
  endif

  B = pagetranspose (A);
  if (iscomplex (B))
    B = conj (B);
  endif

endfunction

%!demo
%! A = cat (3, [1, 2i], [3i, 4]);
%! B = pagectranspose (A)

%!assert (pagectranspose (cat (3, [1, 2i], [3i, 4])), cat (3, [1; -2i], [-3i; 4]))
%!assert (pagectranspose (int8 (ones (2, 3, 4))), int8 (ones (3, 2, 4)))

%!error <Invalid call to pagectranspose> pagectranspose ()
