## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} is_same (@var{caller}, @var{K}, @var{other})
## Whether two operators of one size, not empty, differ by no more than the rounding
## of those terms that they do not share.
## @end deftypefn

function tf = is_same (caller, K, other)

  difference = K - other;
  rounding = double (eps (class (difference.scales)));
  difference = double (difference);
  [r, is_accurate] = frobenius (difference);
  allowed = 2 * sqrt (max (cellfun ("numel", K.factors))) * sum (term_norms (difference));
  ## Orthogonalising long blocks may itself cost some digits.
  is_clear = is_accurate && (r <= allowed * eps || ! (r <= allowed * max (rounding, 2^20 * eps)));
  if (! is_clear && max (K.dims) <= work_limit ())
    tf = has_small_product (difference, 8 * rounding + 64 * eps);
  elseif (is_accurate)
    tf = (r <= 8 * allowed * eps);
  else
    refuse (caller, "the terms are too large to compare; use K * X, or full (K)");
  endif

endfunction

## In the Frobenius norm the rounding of many entries can outweigh a real difference in one.
function tf = has_small_product (K, tol)

  x = __probe_vector__ (K);
  [y, size_of_terms] = deal (0);
  for t = 1:numel (K.scales)
    term = multiply (with_terms (K, K.scales(t), K.factors(t)), x, false);
    y += term;
    size_of_terms += norm (term, Inf);
  endfor
  tf = gather (norm (y, Inf) <= tol * size_of_terms);

endfunction
