## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{C} =} gpukron (@var{A}, @var{B})
## @deftypefnx {} {@var{C} =} gpukron (@var{A1}, @var{A2}, @dots{})
## Form the Kronecker product of two or more matrices on the GPU.
##
## The operands may be full, sparse, diagonal or permutation matrices, real or
## complex.  The result has the type and the values that @code{kron} gives,
## except that a sparse result never stores a product that underflowed to zero.
##
## If any operand is a @code{gpuArray}, so is the result; @code{kron} then does
## the same as this function.
##
## @example
## @group
## gpukron ([1, 2], [1; 10])
##   @result{}  1    2
##      10   20
## @end group
## @end example
## @seealso{kron, gpuArray, gpuperm}
## @end deftypefn

function C = gpukron (varargin)

  C = __gpulinalg__ ("gpukron", varargin{:});

endfunction

%!demo
%! ## The five-point Laplacian, assembled on the device from the three-point one.
%! n = 100;
%! T = gpuArray (spdiags (ones (n, 1) * [-1, 2, -1], -1:1, n, n));
%! A = gather (gpukron (speye (n), T) + gpukron (T, speye (n)));
%! printf ("%dx%d, with %d entries\n", size (A), nnz (A));

## Values
%!assert (gpukron ([1, 2], [1; 10]), [1, 2; 10, 20])
%!assert (gpukron (1:2, [1; -1], 1:3), kron (1:2, [1; -1], 1:3))
%!assert (gpukron (sparse ([1, 2]), diag ([3, 5])),
%!        sparse ([3, 0, 6, 0; 0, 5, 0, 10]))
%!assert (gather (gpukron (gpuArray ([1i, 2])', gpuArray ([1, 1i]).')),
%!        [-1i; 1; 2; 2i])
%!assert (gpukron (zeros (0, 3), ones (2)), zeros (0, 6))

## Inf and NaN
%!assert (gpukron (eye (2), Inf), [Inf, 0; 0, Inf])
%!assert (gpukron (Inf, eye (2)), [Inf, NaN; NaN, Inf])
%!assert (gpukron (sparse ([0, 1]), [NaN, 0]), sparse ([0, 0, NaN, 0]))

## Result types
%!assert (gpukron (single (2), [1, 2]), single ([2, 4]))
%!assert (gpukron (int8 (100), [true, true], 2), [200, 200])
%!assert (typeinfo (gpukron (eye (2), diag (1:3))), "diagonal matrix")
%!assert (isreal (gpukron (0.1+0.7i, 0.1-0.7i)))
%!assert (isgpuarray (gpukron (1, gpuArray (2))))

## Bad input
%!error <Invalid call to gpukron> gpukron (1)
%!error <gpukron: B must be numeric or logical, not cell> gpukron (1, {2})
%!error <argument 3 must be numeric or logical, not char> gpukron (1, 2, "x")
%!error <gpukron: .* overflows the index type>
%! gpukron (sparse (2^40, 1), sparse (2^40, 1));
%!error id=Octave:invalid-fun-call [a, b] = gpukron (gpuArray (1), 1);
