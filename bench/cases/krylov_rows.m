## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} krylov_rows (@var{small})
## The Krylov methods on the 7-point Laplacian, beside Octave's.  The solvers
## take a fixed number of steps.
## @end deftypefn

function rows = krylov_rows (small)

  m = merge (small, 3, 48);
  cases = {"pcg, 40 steps",        @(A, b) nthargout (1, 2, @pcg, A, b, 1e-12, 40);
           "bicgstab, 10 steps",   @(A, b) nthargout (1, 2, @bicgstab, A, b, 1e-12, 10);
           "gmres (20), 40 steps", @(A, b) nthargout (1, 2, @gmres, A, b, 20, 1e-12, 2);
           "eigs, the smallest",   @(A, b) eigs (A, 1, "sa")};
  rows = [];
  for each = cases'
    rows = [rows, bench_row("device", sprintf ("%s, Laplacian on %d^3", each{1}, m),
                            {@krylov_job, each{2}, m})];
  endfor

endfunction

function job = krylov_job (f, m)

  device = {bench_laplacian(m), bench_device(m^3, 1)};
  [host{1:2}] = gather (device{:});
  job.run = @() f (device{:});
  job.octave = @() f (host{:});

endfunction
