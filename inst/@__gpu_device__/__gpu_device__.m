## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{device} =} __gpu_device__ (@var{values})
## The object that @code{gpuDevice} returns, from a cell of its properties.
## @end deftypefn

## An old-style class, because a classdef object would make "save" fail.
## Octave's load calls this with no arguments, to learn the fields.

function device = __gpu_device__ (values = cell (1, 6))

  names = {"Name", "Index", "Backend", "ComputeCapability", "TotalMemory", "AvailableMemory"};
  device = class (cell2struct (values, names, 2), "__gpu_device__");

endfunction
