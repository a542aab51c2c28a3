## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{product}, @var{scale}] =} sole_product (@var{caller}, @var{K}, @var{advice})
## The factors and the scale of an operator, which must be one product.  A refusal
## advises the calls in @var{advice}.
## @end deftypefn

function [product, scale] = sole_product (caller, K, advice)

  product = {};
  if (isa (K, "gpukronop"))
    [product, scale] = one_product (K);
  endif
  if (isempty (product))
    refuse (caller, ["K is not one Kronecker product; use " advice " or full (K)"]);
  endif

endfunction
