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
  scales = operation (K.scales, full (gather (a)));
  ## Balancing reads the factors, which only a scale past the fourth root of realmax calls for.
  is_single = isa (scales, "single");
  if (all (abs (log2 (abs (scales))) < merge (is_single, 32, 256) | scales == 0))
    K = with_terms (K, scales, K.factors, true);
  else
    [scales, factors] = balanced (double (scales), K.factors, is_single);
    K = with_terms (K, scales, factors);
  endif

endfunction
