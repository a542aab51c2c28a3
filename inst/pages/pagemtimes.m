## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{C} =} pagemtimes (@var{A}, @var{B})
## @deftypefnx {} {@var{C} =} pagemtimes (@var{A}, @var{ta}, @var{B}, @var{tb})
## Multiply the pages of two arrays: @code{C(:,:,k) = A(:,:,k) * B(:,:,k)}.
##
## Dimensions past the second broadcast, so one matrix can multiply every page.
## @var{ta} and @var{tb} are @qcode{"none"}, @qcode{"transpose"} or
## @qcode{"ctranspose"}, and apply to each page.  If an operand is a
## @code{gpuArray}, so is the result.
##
## @example
## @group
## squeeze (pagemtimes ([1, 10], cat (3, [1; 2], [3; 4])))'
##   @result{} 21   43
## @end group
## @end example
## @seealso{pagemldivide, pagefun, pagetranspose, blkmm}
## @end deftypefn

function C = pagemtimes (varargin)

  if (nargin != 2 && nargin != 4)
    print_usage ();
  endif

  C = __gpulinalg__ ("pagemtimes", varargin{:});

endfunction

%!demo
%! ## One point under a thousand rotations.
%! t = reshape (linspace (0, pi, 1000), 1, 1, []);
%! points = pagemtimes ([cos(t), -sin(t); sin(t), cos(t)], [1; 0]);
%! last = points(:,:,end)

%!assert (pagemtimes ([1, 10], cat (3, [1; 2], [3; 4])), cat (3, 21, 43))
%!assert (pagemtimes ([1i; 2], "CTranspose", [1i; 3], "none"), 7)
%!assert (pagemtimes (cat (3, 2, 3), [1, 2]), cat (3, [2, 4], [3, 6]))
%!assert (pagemtimes (single (eye (2)), int8 ([1; 2])), single ([1; 2]))
%!assert (pagemtimes (ones (2, 0, 3), ones (0, 1)), zeros (2, 1, 3))

%!error <Invalid call to pagemtimes> pagemtimes (1, "none", 1)
%!error <op1 is 2x3, op2 is 2x3> pagemtimes (ones (2, 3), ones (2, 3))
%!error <dimension 3 is 2 in A and 3 in B> pagemtimes (ones (2, 2, 2), ones (2, 2, 3))
%!error <TA and TB must be "none"> pagemtimes (1, "adjoint", 1, "none")
%!error <B must be numeric or logical, not cell> pagemtimes (1, {1})
