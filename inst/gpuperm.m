## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{B} =} gpuperm (@var{A}, @var{p}, @var{q})
## @deftypefnx {} {@var{B} =} gpuperm (@var{A}, @var{p})
## @deftypefnx {} {@var{B} =} gpuperm (@dots{}, "inverse")
## Permute the rows and columns of a sparse or full matrix on the GPU.
##
## The result is @code{@var{A}(@var{p}, @var{q})}, or
## @code{@var{A}(@var{p}, @var{p})} if there is no @var{q}.  With
## @qcode{"inverse"} it is the @var{B} for which
## @code{@var{B}(@var{p}, @var{q})} is @var{A}.
##
## @var{p} and @var{q} are rows or columns of any real numeric class that hold
## each index once, or @qcode{":"} to leave that dimension as it is.
##
## If any argument is a @code{gpuArray}, so is the result.
##
## @example
## @group
## gpuperm ([1, 2, 3; 4, 5, 6], ":", [3, 1, 2])
##   @result{} 3   1   2
##      6   4   5
## @end group
## @end example
## @seealso{gpuinvperm, gpuArray, symrcm, amd}
## @end deftypefn

function B = gpuperm (varargin)

  B = __gpulinalg__ ("gpuperm", varargin{:});

endfunction

%!demo
%! ## Scramble a grid's matrix, then recover a narrow band.
%! A = gpuperm (gallery ("poisson", 50), randperm (2500));
%! B = gpuperm (A, symrcm (A));
%! printf ("bandwidth %d before, %d after\n",
%!         bandwidth (A, "lower"), bandwidth (B, "lower"));

## Values
%!shared A, p, q
%! A = sparse ([1, 0, 2; 0, NaN, 4; 5, 6i, 0]);
%! p = [3, 1, 2];
%! q = [2, 1, 3];
%!assert (gpuperm (A, p, q), A(p, q))
%!assert (gpuperm (A, p), A(p, p))
%!assert (gpuperm (A, p, ":"), A(p, :))
%!assert (gpuperm (A, ":", q), A(:, q))
%!assert (gpuperm (A(p, q), p, q, "inverse"), A)
%!assert (gpuperm (A(p, p), p, "Inverse"), A)
%!assert (gpuperm (A, uint8 (p'), 3:-1:1), A(p, 3:-1:1))
%!assert (gpuperm (sparse (0, 3), ":", p), sparse (0, 3))

## Result types
%!assert (gpuperm (single (magic (3)), p), single (magic (3))(p, p))
%!assert (gpuperm (A != 0, p), A(p, p) != 0)
%!assert (isgpuarray (gpuperm (A, gpuArray (p))))

## Bad input
%!error <Invalid call to gpuperm> gpuperm (A)
%!error <Invalid call to gpuperm> gpuperm (A, p, q, "inverse", 1)
%!error <gpuperm: A must be double, single or logical, not int8>
%! gpuperm (int8 (1), 1);
%!error <gpuperm: P must have 3 entries, not 2> gpuperm (A, [1, 2])
%!error <gpuperm: P must be a vector, not 2x2> gpuperm (eye (4), [1, 2; 3, 4])
%!error <Q\(3\) is 1, repeated> gpuperm (A, p, [1, 2, 1])
%!error <P\(1\) is 0, but indices start at 1> gpuperm (A, [0, 1, 2])
%!error <P\(2\) is 4, out of range> gpuperm (A, [1, 4, 2])
%!error <P\(2\) is 2.5, not an integer> gpuperm (A, [1, 2.5, 3])
%!error <P\(3\) is NaN, not an integer> gpuperm (A, [1, 2, NaN])
%!error <gpuperm: P must be real and numeric, not logical> gpuperm (1, true)
%!error <one P cannot permute both sides of a 2x3 A> gpuperm (ones (2, 3), 1:2)
%!error <unknown option "inv"; the only one is "inverse"> gpuperm (A, p, "inv")
%!error <the option must be "inverse", not a 1x1 double> gpuperm (A, p, q, 1)
%!error id=Octave:invalid-fun-call [a, b] = gpuperm (gpuArray (1), 1);
