## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} existsOnGPU (@var{G})
## Return true if @var{G} is a gpuArray whose data is still on the device, which
## it is not after a @code{reset} or a change of device.
##
## @example
## @group
## tf = existsOnGPU (gpuArray (1))
##   @result{} tf = 1
## @end group
## @end example
## @seealso{isgpuarray, gpuDevice}
## @end deftypefn

function tf = existsOnGPU (G)

  if (nargin != 1)
    print_usage ();
  endif

  tf = __gpulinalg__ ("existsOnGPU", G);

endfunction

%!demo
%! tf = existsOnGPU (gpuArray (magic (3)))

%!assert (existsOnGPU (gpuArray ([])))
%!assert (! existsOnGPU (1))

%!error <Invalid call> existsOnGPU ()
