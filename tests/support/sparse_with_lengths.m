## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} sparse_with_lengths (@var{m}, @var{lengths})
## A random sparse matrix of @var{m} rows whose column @var{j} has exactly
## @code{@var{lengths}(@var{j})} entries.
## @end deftypefn

function A = sparse_with_lengths (m, lengths)

  i = arrayfun (@(count) randperm (m, count), lengths, "UniformOutput", false);
  j = repelem (1:numel (lengths), lengths);
  A = sparse ([i{:}], j, 1 + rand (size (j)), m, numel (lengths));

endfunction
