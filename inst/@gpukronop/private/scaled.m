## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} scaled (@var{K}, @var{operation}, @var{a})
## An operator times or over a scalar.
## @end deftypefn

function K = scaled (K, operation, a)

  if (isgpuarray (a) && ! K.on_device)
    K = gpuArray (K);
  endif
  K = with_terms (K, operation (K.scales, full (gather (a))), K.factors, true);

endfunction
