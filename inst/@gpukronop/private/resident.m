## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} resident (@var{K})
## An operator of host factors on the device, uploaded only once.
## @end deftypefn

function K = resident (K)

  factors = K.factors;
  note = kept (K, K.notes, "resident", @(~) uploaded (factors));
  [K.factors, K.notes] = note{:};
  K.on_device = true;

endfunction

function note = uploaded (factors)
  note = {placed(factors, true), __gpulinalg__("new_host_cache")};
endfunction
