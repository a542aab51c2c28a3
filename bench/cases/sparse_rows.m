## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} sparse_rows (@var{small})
## Sparse arithmetic on the 7-point Laplacian, beside Octave's.  These rows have
## no targets: on a GPU, products and solves are the vendor's library.
## @end deftypefn

function rows = sparse_rows (small)

  m = merge (small, 4, 80);
  cases = {"A * x",            @(A, L, x) A * x(:,1);
           "A * X, 8 columns", @(A, L, x) A * x;
           "A * A",            @(A, L, x) A * A;
           "A + L",            @(A, L, x) A + L;
           "L' \\ (L \\ x)",   @(A, L, x) L' \ (L \ x(:,1))};
  rows = [];
  for each = cases'
    rows = [rows, bench_row("device", sprintf ("sparse %s, Laplacian on %d^3", each{1}, m),
                            {@sparse_job, each{2}, m})];
  endfor
  for k = [1 8]
    rows = [rows, bench_row("cpu", sprintf ("sparse solve, Laplacian on %d^3, k = %d", m, k),
                            {@host_solve_job, m, k})];
  endfor

endfunction

function job = host_solve_job (m, k)

  [L, B] = deal (tril (gather (bench_laplacian (m))), bench_random (m^3, k));
  job.run = @() gputrsm (L, B);
  job.octave = @() L \ B;

endfunction

function job = sparse_job (f, m)

  G = bench_laplacian (m);
  device = {G, tril(G), bench_device(m^3, 8)};
  [host{1:3}] = gather (device{:});
  job.run = @() f (device{:});
  job.octave = @() f (host{:});

endfunction
