## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} sparse_or_full (@var{factor})
## A factor as a sparse matrix unless it is full.  Many functions would make a
## diagonal or permutation matrix full.
## @end deftypefn

function A = sparse_or_full (A)

  A = as_matrix (A, @speye);
  if (! strcmp (__gpulinalg__ ("factor_storage", A), "full"))
    A = sparse (double (A));
  endif

endfunction
