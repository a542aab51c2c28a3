## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Decompositions and general solves, for random_chains.

function table = solver_steps (with)

  table = [
    with.outer(@(a, b) dominant (a) \ b, @(a, b) b' / dominant (a), ...
         @(a, b) side_by_side ([eye(rows (a)), full(a) / 4096]' \ [b; zeros(columns (a), columns (b))]))
    with.scalar(@(a, ~) inv (dominant (a)), @(a, ~) dominant (a) ^ -2, @(a, ~) det (dominant (a)), ...
         @(a, ~) lu (dominant (a)), @(a, ~) eig (full (a * a')), @(a, ~) svd (full (a)), ...
         @(a, ~) norm (full (a)))];

endfunction

## A full square matrix near the identity, with as many rows as a.
function A = dominant (a)
  A = full (a * a' != 0) .* (1:rows (a)) / 4096 + eye (rows (a));
endfunction

## Both parts as real numbers, since it depends on rounding whether the imaginary one cancels.
function X = side_by_side (X)
  X = [real(X), imag(X)];
endfunction
