## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The array functions, for random_chains.

function table = array_steps (with)

  table = [
    with.spread(@xor, @(a, b) bsxfun (@minus, full (a), full (b)))
    with.same(@(a, b) merge (full (b != 0), full (a) * 2, full (a) * 3), @append_row)
    with.small(@(a, b) conv2 (full (a), full (b), "same"))
    with.scalar(@(a, ~) permute (a, [2, 1]), @(a, ~) rot90 (a), @(a, ~) fftshift (a), ...
         @(a, ~) repelem (a, 1, 2), @(a, ~) toeplitz (full (a(:,1))), @(a, ~) cumsum (a, 2), ...
         @(a, ~) cumprod (sign (real (a))), @(a, ~) cummax (real (a)), @(a, ~) diff (a, 1, 1), ...
         @(a, ~) var (full (a) * 1), @(a, ~) trapz (a), @(a, ~) sort (round (real (a)), 2), ...
         @(a, ~) median (full (real (a))), @(a, ~) unique (round (real (a))), ...
         @(a, ~) histc (full (round (real (a))), -2:3), @(a, ~) polyval ([1, -2], full (a) * 1), ...
         @(a, ~) atan (real (a)), @(a, ~) istriu (a), @delete_column)];

endfunction

function a = append_row (a, b)
  a(end+1, :) = b(1, :);
endfunction

function a = delete_column (a, ~)
  a(:, 1) = [];
endfunction
