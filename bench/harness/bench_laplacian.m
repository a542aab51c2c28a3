## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{G} =} bench_laplacian (@var{m})
## The 7-point Laplacian on an @var{m} by @var{m} by @var{m} grid, assembled on
## the device.
## @end deftypefn

function G = bench_laplacian (m)

  T = gpuArray (spdiags (ones (m, 1) * [-1 2 -1], -1:1, m, m));
  I = speye (m);
  G = kron (T, I, I) + kron (I, T, I) + kron (I, I, T);

endfunction
