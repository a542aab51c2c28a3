## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{product} =} identity_like (@var{K})
## The factors of the identity for a square operator, with the modes of its first
## term if that has square factors.
## @end deftypefn

function product = identity_like (K)

  sizes = factor_sizes (K.factors{1});
  product = num2cell (int64 (merge (all (sizes(1,:) == sizes(2,:)), sizes(1,:), K.dims(1))));

endfunction
