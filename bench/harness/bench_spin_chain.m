## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{H} =} bench_spin_chain (@var{spins})
## The Hamiltonian of an Ising chain in a transverse field, as an operator on the device.
## @end deftypefn

function H = bench_spin_chain (spins)

  X = gpuArray ([0, 1; 1, 0]);
  Z = gpuArray ([1, 0; 0, -1]);
  H = gpukronsum (repmat ({X}, 1, spins){:});
  for k = 1:spins-1
    H += gpukronop (speye (2^(k-1)), Z, Z, speye (2^(spins-k-1)));
  endfor

endfunction
