## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{device} =} gpuDevice ()
## @deftypefnx {} {@var{device} =} gpuDevice (@var{index})
## @deftypefnx {} {} gpuDevice ([])
## @deftypefnx {} {} wait (@var{device})
## @deftypefnx {} {} reset (@var{device})
## Describe the current device, or first select the one with the given
## @var{index}, counted from 1.
##
## @table @code
## @item Name
## The device's name.
##
## @item Index
## Its number.
##
## @item Backend
## @qcode{"hip"}, @qcode{"cuda"} or @qcode{"cpu"}.
##
## @item ComputeCapability
## Such as @qcode{"9.0"} or @qcode{"gfx90a"}; empty on the CPU.
##
## @item TotalMemory
## @itemx AvailableMemory
## @itemx FreeMemory
## Its memory, and how much was free at the time of the call, in bytes.
##
## @item ToolkitVersion
## @itemx DriverVersion
## Those of CUDA or HIP, such as 12.4; 0 on the CPU.
##
## @item MultiprocessorCount
## @itemx MaxThreadsPerBlock
## @itemx MaxThreadBlockSize
## The card's limits.  On the CPU, each thread counts as a multiprocessor.
## @end table
##
## Selecting the current device changes nothing.  Selecting another one
## invalidates every gpuArray: using one then raises
## @qcode{"gpulinalg:device"}.  So do @code{reset} and @code{gpuDevice ([])},
## which free their memory.
##
## Operations on gpuArrays return while the device is still working.
## @code{wait} returns when it has finished, which matters only for timing.
##
## @example
## @group
## device = gpuDevice (1);
## wait (device);
## index = device.Index
##   @result{} index = 1
## @end group
## @end example
## @seealso{gpuDeviceCount, canUseGPU, gputimeit}
## @end deftypefn

function device = gpuDevice (index)

  if (nargin == 1 && isnumeric (index) && isempty (index))
    __gpulinalg__ ("reset");
    device = [];
    return;
  elseif (nargin == 1)
    __gpulinalg__ ("select_device", index);
  endif

  [values{1:6}] = __gpulinalg__ ("describe_device");
  device = __gpu_device__ (values);

endfunction

%!demo
%! device = gpuDevice ()

%!test
%! device = gpuDevice ();
%! assert (any (strcmp (device.Backend, {"hip", "cuda", "cpu"})));
%! assert (! isempty (device.Name));
%! assert (0 < device.AvailableMemory);
%! assert (device.AvailableMemory <= device.TotalMemory);

%!test
%! G = gpuArray ([1, 2]);
%! wait (gpuDevice (gpuDevice ().Index));
%! assert (gather (G), [1, 2]);

%!assert (properties (gpuDevice ())(1:2), {"Name"; "Index"})

%!error <the properties are read-only> device = gpuDevice (); device.Index = 2;
%!error <unknown property 'Size'> gpuDevice ().Size
%!error <Invalid call to wait> wait (gpuDevice (), 1)
%!error <gpuDevice: INDEX must be an integer from 1 to \d+, not 0> gpuDevice (0)
%!error <not 1000> gpuDevice (1000)
%!error <not 1.5> gpuDevice (1.5)
%!error <INDEX must be a real scalar, not a 1x3 char> gpuDevice ("one")
