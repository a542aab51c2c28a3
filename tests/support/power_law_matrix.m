## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} power_law_matrix (@var{n})
## A random sparse matrix of order @var{n} with small whole numbers, whose
## @var{k}th longest column has about @code{@var{n} / @var{k}} entries.
## @end deftypefn

function A = power_law_matrix (n)

  A = ceil (4 * sparse_with_lengths (n, floor (n ./ randperm (n) .^ 1.1)));

endfunction
