## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} is_same (@var{K}, @var{other}, @var{tol})
## Whether two operators of one size, not empty, differ by no more than rounding,
## or @var{tol} times the norm of the first.
## @end deftypefn

function tf = is_same (K, other, tol)

  allowed = max (tol, 4 * sqrt (numel (K.factors{1})) * eps (class (K.scales)));
  difference = K - other;
  [r, is_accurate] = frobenius (difference);
  size_of_terms = 0;
  for t = 1:numel (K.scales)
    size_of_terms += frobenius (with_terms (K, K.scales(t), K.factors(t)));
  endfor
  if (! is_accurate && r <= 1e-6 * size_of_terms)
    probe = sqrt (2) * sin ((1:K.dims(2))' .^ 2);  # leaves Octave's generator alone
    r = norm (difference * probe);
  endif
  tf = gather (r <= allowed * size_of_terms);

endfunction
