## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} transpose (@var{K})
## The transpose of a Kronecker operator, as an operator.
## @end deftypefn

function K = transpose (K)
  K = with_terms (K, K.scales, map_factors (@transpose, K.factors, @uplus, true));
endfunction
