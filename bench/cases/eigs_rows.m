## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} eigs_rows (@var{small})
## The lowest modes of a membrane of bilinear finite elements, beside Octave's
## @code{eigs}: on the device, and for a small problem on the CPU back end.
## @end deftypefn

function rows = eigs_rows (small)

  [m, few] = deal (merge (small, 5, 500), merge (small, 5, 20));
  rows = [bench_row("device", sprintf ("eigs, 10 modes of bilinear elements on %d^2", m),
                    {@modes_job, m}, "speedup", 5), ...
          bench_row("cpu", sprintf ("eigs, 10 modes, order %d", few^2),
                    {@modes_job, few}, "speedup", 1 / 1.2)];

endfunction

function job = modes_job (m)

  stiffness = gallery ("tridiag", m);
  mass = gallery ("tridiag", m, 1, 4, 1) / 6;
  ## The sides differ, since Octave may miss a copy of a double eigenvalue.
  K = kron (stiffness, mass) + 1.1 * kron (mass, stiffness);
  M = kron (mass, mass);
  if (canUseGPU ())  # fresh arrays have no factors from the run before
    job.run = @() eigs (gpuArray (K), gpuArray (M), 10, "sm");
  else
    pair = {gpuArray(K), gpuArray(M)};
    job.run = @() eigs (pair{:}, 10, "sm");
  endif
  job.octave = @() eigs (K, M, 10, "sm");

endfunction
