## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{X} =} result_for (@var{K}, @var{X})
## A result in the precision and the place of an operator.
## @end deftypefn

function X = result_for (K, X)

  if (isa (K.scales, "single"))
    X = single (X);
  endif
  if (K.on_device)
    X = gpuArray (X);
  endif

endfunction
