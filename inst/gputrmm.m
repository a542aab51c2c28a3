## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{C} =} gputrmm (@var{A}, @var{B})
## @deftypefnx {} {@var{C} =} gputrmm (@var{A}, @var{B}, @var{shapeA}, @var{shapeB})
## Multiply matrices on the GPU, skipping the triangles that are zero.
##
## The result is @code{@var{A} * @var{B}}.  With shapes it is the product of the
## named parts, and nothing outside them is read.  Each shape is one of
##
## @table @asis
## @item @qcode{"lower"}, @qcode{"upper"}
## What @code{tril} or @code{triu} would keep.
##
## @item @qcode{"unitlower"}, @qcode{"unitupper"}
## The lower or upper triangle, with ones on the diagonal.
##
## @item @qcode{"full"}
## The whole matrix.
##
## @item @qcode{"auto"}
## The whole matrix, after checking it for a zero triangle.  This is the default.
## @end table
##
## The matrices need not be square.  If either is a @code{gpuArray}, so is the
## result.
##
## @example
## @group
## gputrmm ([1, 2; 3, 4], [1, 1; 1, 1], "lower", "full")
##   @result{} 1   1
##      7   7
## @end group
## @end example
## @seealso{gputrsm, gpuArray, mtimes}
## @end deftypefn

function C = gputrmm (varargin)

  C = __gpulinalg__ ("gputrmm", varargin{:});

endfunction

%!demo
%! ## Multiply the two factors that lu packs into one matrix.
%! A = rand (500) + 500 * eye (500);
%! packed = lu (A);
%! residual = norm (gputrmm (packed, packed, "unitlower", "upper") - A, 1)

## Values
%!shared A, B
%! A = magic (4);
%! B = reshape (1:12, 4, 3);
%!assert (gputrmm (A, B), A * B)
%!assert (gputrmm (tril (A), triu (B)), tril (A) * triu (B))
%!assert (gputrmm (A, B, "upper", "lower"), triu (A) * tril (B))
%!assert (gputrmm (B', A, "LOWER", "Full"), tril (B') * A)
%!assert (gputrmm (1:4, A, "auto", "upper"), (1:4) * triu (A))
%!assert (gputrmm ([7, NaN; 3, 7], [1; 1], "unitlower", "full"), [1; 4])
%!assert (gputrmm (2, A, "full", "lower"), 2 * tril (A))
%!assert (gputrmm (ones (2, 2, 2), 3), 3 * ones (2, 2, 2))
%!assert (gputrmm (zeros (0), zeros (0, 4)), zeros (0, 4))
%!assert (gputrmm (zeros (2, 0), zeros (0, 3)), zeros (2, 3))

## Result types
%!assert (gputrmm (single (A), 1i * B), single (1i * A * B))
%!assert (gputrmm (1i * A, 1i * B), -A * B)
%!assert (gputrmm (A > 5, int8 (B)), (A > 5) * B)
%!assert (gputrmm (2 * eye (4), B), 2 * B)
%!assert (isgpuarray (gputrmm (A, gpuArray (B))))
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert (gputrmm (sparse (A), sparse (B), "lower", "full"), sparse (tril (A) * B));

## Bad input
%!error <Invalid call to gputrmm> gputrmm (A)
%!error <Invalid call to gputrmm> gputrmm (A, B, "lower")
%!error <gputrmm: nonconformant arguments \(A is 4x3, B is 4x4\)> gputrmm (B, A)
%!error id=Octave:nonconformant-args gputrmm (B, A)
%!error <gputrmm: B must be numeric or logical, not cell> gputrmm (A, {})
%!error <gputrmm: A is sparse, so B must be double, not single>
%! gputrmm (sparse (A), single (B));
%!error <gputrmm: SHAPEB must be "auto", .* or "full", not "%s">
%! gputrmm (A, B, "lower", "%s");
%!error <gputrmm: SHAPEA must be a string, not a 1x1 double> gputrmm (A, B, 1, 2)
%!error id=Octave:invalid-fun-call [a, b] = gputrmm (gpuArray (1), 1);
