## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{n} =} gpuDeviceCount ()
## Return the number of GPUs that @code{gpuDevice} can select.
##
## The count is 0 where the package runs on the CPU.
##
## @example
## @group
## last_device = max (gpuDeviceCount (), 1);
## tf = (gpuDevice ().Index <= last_device)
##   @result{} tf = 1
## @end group
## @end example
## @seealso{gpuDevice, canUseGPU}
## @end deftypefn

function n = gpuDeviceCount ()

  n = __gpulinalg__ ("gpuDeviceCount");

endfunction

%!demo
%! n = gpuDeviceCount ()

%!assert (canUseGPU (), gpuDeviceCount () > 0)

%!error <called with too many inputs> gpuDeviceCount (1)
