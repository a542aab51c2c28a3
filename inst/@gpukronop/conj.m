## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} conj (@var{K})
## The complex conjugate of a Kronecker operator, as an operator.
## @end deftypefn

function K = conj (K)

  ## Unlike conj, the transposes keep every kind of matrix, and move no data on the device.
  K = with_terms (K, conj (K.scales), map_factors (@(A) (A').', K.factors, @conj));

endfunction
