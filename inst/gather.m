## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{X} =} gather (@var{G})
## @deftypefnx {} {[@var{X1}, @var{X2}, @dots{}] =} gather (@var{G1}, @var{G2}, @dots{})
## Copy gpuArrays back to the host.
##
## Any other value is returned as it is, so code that gathers its results
## works with either kind of input.
##
## @example
## @group
## [a, b] = gather (gpuArray (3) * 2, "text")
##   @result{} a = 6
##   @result{} b = text
## @end group
## @end example
## @seealso{gpuArray, isgpuarray}
## @end deftypefn

function varargout = gather (varargin)

  if (nargin < 1 || nargout > nargin)
    print_usage ();
  endif

  [varargout{1:nargin}] = __gpulinalg__ ("gather", varargin{:});

endfunction

%!demo
%! ## A sparse matrix comes back sparse.
%! S = gather (gpuArray (speye (3)))

%!test
%! [a, b, c] = gather (gpuArray ([1, 2]), {3}, gpuArray (true));
%! assert (a, [1, 2]);
%! assert (b, {3});
%! assert (c, true);

%!assert (cellfun ("gather", {gpuArray(1), 2}), [1, 2])

%!error <Invalid call> gather ()
%!error <Invalid call> [a, b] = gather (1)
