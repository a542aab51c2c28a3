## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{product}, @var{scale}] =} one_product (@var{K})
## The factors and the scale of an operator that is one product, or else
## @code{@{@}}.  Terms with a scale of 0 do not count.
## @end deftypefn

function [product, scale] = one_product (K)

  terms = find (K.scales != 0);
  if (isscalar (terms))
    product = K.factors{terms};
    scale = K.scales(terms);
  else
    scale = sum (K.scales);
    product = merge (isempty (terms) || all (is_identity ([K.factors{terms}])),
                     K.factors([terms, 1](1)), {{}}){1};
  endif

endfunction
