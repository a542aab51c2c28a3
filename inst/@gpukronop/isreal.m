## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isreal (@var{K})
## Whether the matrix that a Kronecker operator stands for is real.
## @end deftypefn

function tf = isreal (K)
  tf = ((isreal (K.scales) && all (cellfun (@isreal, stored_arrays (K.factors)))) || isempty (K)
        || is_unchanged ("isreal", K, @conj, @(A) isreal (A) || ! nnz (imag (sparse_or_full (A)))));
endfunction
