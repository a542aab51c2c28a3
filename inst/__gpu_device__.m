## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{device} =} __gpu_device__ ()
## The object that @code{gpuDevice} returns.
## @end deftypefn

classdef __gpu_device__

  properties (SetAccess = private)
    Name
    Index
    Backend
    ComputeCapability
    TotalMemory
    AvailableMemory
  endproperties

  methods

    function device = __gpu_device__ ()
      [device.Name, device.Index, device.Backend, device.TotalMemory, ...
       device.AvailableMemory, device.ComputeCapability] = ...
        __gpulinalg__ ("describe_device");
      __gpulinalg__ ("add_wait_method");
    endfunction

    function reset (device)
      __gpulinalg__ ("reset");
    endfunction

    function disp (device)
      printf ("  gpuDevice with properties:\n\n");
      printf ("%19s: %s\n", "Name", device.Name);
      printf ("%19s: %d\n", "Index", device.Index);
      printf ("%19s: %s\n", "Backend", device.Backend);
      printf ("%19s: %s\n", "ComputeCapability", device.ComputeCapability);
      printf ("%19s: %d\n", "TotalMemory", device.TotalMemory,
              "AvailableMemory", device.AvailableMemory);
    endfunction

  endmethods

endclassdef
