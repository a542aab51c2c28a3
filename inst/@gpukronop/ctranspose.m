## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} ctranspose (@var{K})
## The conjugate transpose of a Kronecker operator, as an operator.
## @end deftypefn

function K = ctranspose (K)
  K = with_terms (K, conj (K.scales), map_factors (@ctranspose, K.factors, @conj, true));
endfunction
