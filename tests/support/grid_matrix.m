## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} grid_matrix (@var{sides}, @var{wind})
## The sparse Laplacian on a grid with those sides, with convection of that strength.
## @end deftypefn

function A = grid_matrix (sides, wind = 0)

  A = sparse (0);
  for m = sides
    T = spdiags (ones (m, 1) * [-1 - wind, 2, -1 + wind], -1:1, m, m);
    A = kron (speye (m), A) + kron (T, speye (rows (A)));
  endfor

endfunction
