## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isgpuarray (@var{K})
## Whether a Kronecker operator counts as a gpuArray operand.
## @end deftypefn

function tf = isgpuarray (K)
  tf = K.on_device;
endfunction
