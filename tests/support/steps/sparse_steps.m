## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Indexing and building sparse matrices, for random_chains.

function table = sparse_steps (with)

  table = [
    with.same(@(a, b) sparse (a) > sparse (real (b)), @(a, b) sparse (a)(sparse (b != 0)), ...
         @assign_block)
    with.small(@(a, b) blkdiag (sparse (a), b), @blkdiag)
    with.scalar(@(a, ~) sparse (a)(some (rows (a)), some (columns (a))), @from_entries, ...
         @(a, ~) spones (a), @(a, ~) nonzeros (a), @(a, ~) max (sparse (real (a)), [], 2))];

endfunction

## Positions with repeats.
function list = some (n)
  list = ceil (n * rand (1, n));
endfunction

function a = assign_block (a, b)
  [a, i, j] = deal (sparse (a), some (rows (a)), some (columns (a)));
  a(i, j) = b;
endfunction

function a = from_entries (a, ~)
  [i, j, v] = find (a);
  a = sparse (ceil (i / 2), j, v, rows (a), columns (a));
endfunction
