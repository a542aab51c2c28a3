## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{f} =} __shifted_product__ (@var{K}, @var{centre})
## The function @code{@var{f} (a, b, X) = (a * (@var{K} - @var{centre} * I) + b * I) * X},
## which costs one product, since only the scales change.
## @end deftypefn

function f = __shifted_product__ (K, centre)

  is_shift = cellfun (@(product) all (is_identity (product)), K.factors);
  scales = double (K.scales);
  scales = [scales(! is_shift), sum(scales(is_shift)) - centre];
  K = with_terms (K, scales, [K.factors(! is_shift), {identity_like(K)}]);
  f = @(a, b, X) product (K, a, b, X);

endfunction

function Y = product (K, a, b, X)

  K.scales *= a;
  K.scales(end) += b;
  Y = multiply (K, X, false);

endfunction
