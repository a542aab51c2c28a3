## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{product}, @var{scale}] =} one_product (@var{K})
## The factors and the scale of an operator whose terms merge into one product,
## or else @code{@{@}}.
## @end deftypefn

function [product, scale] = one_product (K)

  [product, scale] = deal (K.factors{1}, K.scales(1));
  if (K.format == 2 || ! (isscalar (K.scales) || isempty (K)))
    [is_one, terms] = __gpulinalg__ ("kron_one_product", "gpukronop", K);
    product = {};
    if (is_one)
      [product, scale] = deal (terms{2}{1}, cast (terms{1}, class (scale)));
    endif
  endif

endfunction
