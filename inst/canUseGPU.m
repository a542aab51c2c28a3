## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} canUseGPU ()
## Return true if gpuArrays live on a GPU.
##
## The answer is false, without a warning, if there is no usable card, if the
## package was built for the CPU alone, or if the environment variable
## @env{GPULINALG_BACKEND} is @qcode{"cpu"}.
##
## @example
## @group
## A = ones (100);
## if (canUseGPU ())
##   A = gpuArray (A);
## endif
## total = gather (sum (A(:)))
##   @result{} total = 10000
## @end group
## @end example
## @seealso{gpuDeviceCount, gpuDevice}
## @end deftypefn

function tf = canUseGPU ()

  tf = __gpulinalg__ ("canUseGPU");

endfunction

%!demo
%! tf = canUseGPU ()

%!assert (canUseGPU (), ! strcmp (gpuDevice ().Backend, "cpu"))

%!error <called with too many inputs> canUseGPU (1)
