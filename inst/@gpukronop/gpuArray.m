## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} gpuArray (@var{K})
## A Kronecker operator with its factors on the device.
## @end deftypefn

function K = gpuArray (K)

  if (! K.on_device)
    K.on_device = true;
    K = with_terms (K, K.scales, placed (K.factors, true));
  endif

endfunction
