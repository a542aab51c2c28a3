## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{X} =} gputrsm (@var{A}, @var{B})
## @deftypefnx {} {@var{X} =} gputrsm (@var{A}, @var{B}, @var{option}, @dots{})
## @deftypefnx {} {[@var{X}, @var{r}] =} gputrsm (@dots{})
## Solve a triangular system on the GPU.
##
## The result is @code{@var{A} \ @var{B}} for a square triangular @var{A}, full
## or sparse.  The options come in any order:
##
## @table @asis
## @item @qcode{"lower"}, @qcode{"upper"}, @qcode{"unitlower"}, @qcode{"unitupper"}
## Use this part of @var{A} as it is stored, and read nothing else.  The unit
## shapes have ones on the diagonal.  The default, @qcode{"auto"}, finds the
## triangle and refuses a matrix that has none.
##
## @item @qcode{"left"}, @qcode{"right"}
## Compute @code{@var{A} \ @var{B}}, the default, or @code{@var{B} / @var{A}}.
##
## @item @qcode{"transpose"}, @qcode{"ctranspose"}
## Solve with @code{@var{A}.'} or @code{@var{A}'}.
## @end table
##
## @var{r} estimates the reciprocal of the triangle's condition number in the
## 1-norm.  As with @code{\}, a nearly singular triangle gives a warning.  So does
## a zero on the diagonal, with Inf or NaN in @var{X} and 0 for @var{r}.
##
## If @var{A} or @var{B} is a @code{gpuArray}, so are the results.
##
## @example
## @group
## gputrsm ([2, 0; 1, 4], [2; 9])
##   @result{} 1
##      2
## @end group
## @end example
## @seealso{gputrmm, gpuArray, mldivide, mrdivide}
## @end deftypefn

function varargout = gputrsm (varargin)

  [varargout{1:max (nargout, 1)}] = __gpulinalg__ ("gputrsm", varargin{:});

endfunction

%!demo
%! ## Solve a positive definite system with its Cholesky factor.
%! A = gallery ("lehmer", 500);
%! b = A * ones (500, 1);
%! R = chol (A);
%! x = gputrsm (R, gputrsm (R, b, "ctranspose"));
%! largest_error = norm (x - 1, Inf)

## Values
%!shared A, L, X
%! A = [2, 5, 7; 1i, 4, 3; 3, 1, 8];
%! L = tril (A);
%! X = [1, 2, 3; 4, 5, 6; 7, 8, 9i];
%!assert (gputrsm (L, L * X), X)
%!assert (gputrsm (A, triu (A) * X, "Upper"), X)
%!assert (gputrsm (A, X * L', "lower", "right", "ctranspose"), X)
%!assert (gputrsm (A, L.' * X, "transpose", "left", "lower"), X)
%!assert (gputrsm ([NaN, NaN; 3, NaN], [1; 4], "unitlower"), [1; 1])
%!assert (gputrsm ([2, NaN; 1, 4], [2; 9], "lower"), [1; 2])
%!warning <singular> assert (gputrsm ([1, 0, 0; NaN, 1, 0; 0, 1, 1], [1; 0; 0]), [1; NaN; NaN]);
%!assert (gputrsm (1e-310 * full (eye (2)), 1e-310 * [1, 1; 2, 2]), [1, 1; 2, 2])
%!assert (gputrsm (49, 49 * ones (2, 2, 2)), ones (2, 2, 2))
%!assert (gputrsm (zeros (0), zeros (0, 3)), zeros (0, 3))
%!assert (gputrsm (L, zeros (3, 0)), zeros (3, 0))
%!assert (nthargout (2, @gputrsm, L, X), rcond (L), 1e-12)

## Result types
%!assert (gputrsm (single (L), L * X), single (X))
%!assert (gputrsm (L, L), full (eye (3)))
%!assert (gputrsm (L, sparse (L * X)), X)
%!assert (gputrsm (2 * eye (3), eye (3)), eye (3) / 2)
%!assert (gputrsm (int8 ([2, 0; 1, 1]), [true; true]), [0.5; 0.5])
%!assert (isgpuarray (gputrsm (gpuArray (L), X)))
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert (gputrsm (sparse (A), L * X, "lower"), X);
%! assert (gputrsm (sparse (L), sparse (L * X)), sparse (X));

## Singular and nearly singular triangles
%!warning id=Octave:singular-matrix
%! [x, r] = gputrsm ([1, 0; 1, 0], [1; 2]);
%! assert ([x; r], [1; Inf; 0]);
%!warning id=Octave:nearly-singular-matrix gputrsm ([1, 0; 1, 1e-20], [1; 2]);
%!warning id=Octave:nearly-singular-matrix [~, r] = gputrsm ([1, 0; 1e20, 1], [1; 2]);

## Bad input
%!error <Invalid call to gputrsm> gputrsm (L)
%!error <gputrsm: A must be square, not 2x3> gputrsm (ones (2, 3), [1; 2])
%!error <gputrsm: nonconformant arguments \(A is 3x3, B is 1x3\)> gputrsm (L, 1:3)
%!error id=gpulinalg:not-triangular gputrsm (A, X)
%!error <gputrsm: unknown option "full"; use at most one of> gputrsm (A, X, "full")
%!error <gputrsm: "upper" contradicts "lower"> gputrsm (A, X, "lower", "upper")
%!error <gputrsm: each option must be a string, not a 1x1 struct>
%! gputrsm (A, X, struct ("LT", true));
%!error <gputrsm: A must be numeric or logical, not char> gputrsm ("a", 1)
%!error <gputrsm: B is sparse, so A must be double, not single>
%! gputrsm (single (L), sparse (X));
%!error id=Octave:invalid-fun-call [a, b, c] = gputrsm (gpuArray (1), 1);
