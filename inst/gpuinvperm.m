## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{r} =} gpuinvperm (@var{p})
## Invert a permutation vector on the GPU.
##
## The result satisfies @code{@var{r}(@var{p}) == 1:numel (@var{p})}.  It is
## double, has the orientation of @var{p}, and is a @code{gpuArray} if @var{p}
## is one.
##
## @example
## @group
## gpuinvperm ([3, 1, 2])
##   @result{} 2   3   1
## @end group
## @end example
## @seealso{gpuperm, randperm}
## @end deftypefn

function r = gpuinvperm (varargin)

  if (nargin != 1)
    print_usage ();
  endif

  r = __gpulinalg__ ("gpuinvperm", varargin{1});

endfunction

%!demo
%! ## The inverse of a sorting order gives each entry's rank.
%! x = [30, 10, 40, 20]
%! [~, order] = sort (x);
%! ranks = gpuinvperm (order)

## Values
%!assert (gpuinvperm ([3, 1, 2]), [2, 3, 1])
%!assert (gpuinvperm ([3; 1; 2]), [2; 3; 1])
%!assert (gpuinvperm (4:-1:1), [4, 3, 2, 1])
%!assert (gpuinvperm (zeros (1, 0)), zeros (1, 0))

## Result types
%!assert (gpuinvperm (int32 ([2, 3, 1])), [3, 1, 2])
%!assert (gpuinvperm (single ([2, 3, 1])), [3, 1, 2])
%!test
%! r = gpuinvperm (gpuArray ([2, 3, 1])');
%! assert (isgpuarray (r));
%! assert (gather (r), [3; 1; 2]);

## Bad input
%!error <Invalid call to gpuinvperm> gpuinvperm ()
%!error <Invalid call to gpuinvperm> gpuinvperm (1, 2)
%!error <gpuinvperm: P must be a permutation of 1:2: P\(2\) is 1, repeated>
%! gpuinvperm ([1, 1]);
%!error <P must be real and numeric, not complex> gpuinvperm ([1, 2i])
%!error <P must be real and numeric, not char> gpuinvperm ("ab")
