## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{product}, @var{scale}] =} square_product (@var{caller}, @var{K})
## The factors and the scale of an operator, which must be one product of square
## factors.
## @end deftypefn

function [product, scale] = square_product (caller, K)

  require_square (caller, K);
  [product, scale] = one_product (K);
  if (! has_square_factors (product))
    refuse (caller, "K is not one product of square factors; use K \\ B, pcg or full (K)");
  endif

endfunction
