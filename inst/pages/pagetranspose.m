## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{B} =} pagetranspose (@var{A})
## Transpose each page: @code{B(:,:,k) = A(:,:,k).'}.
##
## Octave has this function itself from version 8, and host arrays then get that
## one.
##
## @example
## @group
## size (pagetranspose (ones (2, 3, 4)))
##   @result{} 3   2   4
## @end group
## @end example
## @seealso{pagectranspose, pagemtimes, permute}
## @end deftypefn

function B = pagetranspose (A)

  if (nargin != 1)
    print_usage ();
  endif

  B = permute (A, [2, 1, 3:ndims(A)]);

endfunction

%!demo
%! A = cat (3, [1, 2i], [3i, 4]);
%! B = pagetranspose (A)

%!assert (pagetranspose (cat (3, [1, 2i], [3i, 4])), cat (3, [1; 2i], [3i; 4]))
%!assert (pagetranspose (int8 (ones (2, 3, 4))), int8 (ones (3, 2, 4)))

%!error <Invalid call to pagetranspose> pagetranspose ()
