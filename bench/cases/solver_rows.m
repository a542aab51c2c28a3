## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} solver_rows (@var{small})
## General solves, inverses and decompositions.
## @end deftypefn

function rows = solver_rows (small)

  scaled = @(n) merge (small, ceil (n / 128), n);
  row = @(name, job, peer, n, speedup) ...
    bench_row ("device", sprintf ("%s, n = %d", name, n), {job, scaled(n)}, ...
               "peer", sprintf ("%s %d", peer, scaled (n)), "speedup", speedup);
  rows = [row("A \\ b, general", @solve_job, "general_solve", 4096, 0.8), ...
          bench_row("device", "A \\ b again, n = 4096", {@solve_job, scaled(4096), @(A) A}), ...
          row("inv", @inverse_job, "inverse", 4096, 1), ...
          row("[V, D] = eig, symmetric", @eigen_job, "eigh", 1024, 0.9), ...
          row("s = svd", @values_job, "singular_values", 1024, 0.9), ...
          row("[U, S, V] = svd", @svd_job, "svd", 1024, 0.9), ...
          row("[Q, R] = qr", @qr_job, "qr", 1024, 0.9)];

endfunction

function factors = outputs (count, f, A)
  [factors{1:count}] = f (A);
endfunction

## A copy has no factors yet.
function job = solve_job (n, copy_of = @(A) A + 0)

  [A, b] = deal (bench_device (n, n), bench_device (n, 1, "double", 1));
  job.run = @() copy_of (A) \ b;
  job.check = @(x) bench_close (A * x, b);

endfunction

function job = inverse_job (n)

  [A, b] = deal (bench_device (n, n), bench_random (n, 1, 1));
  job.run = @() inv (A + 0);
  job.check = @(X) bench_close (A * (X * b), b);

endfunction

function job = eigen_job (n)

  A = bench_device (n, n);
  A += A';
  job.run = @() outputs (2, @eig, A);
  job.check = @(f) bench_close (f{1} * f{2} * f{1}', A);

endfunction

function job = values_job (n)

  A = bench_device (n, n);
  job.run = @() svd (A);
  job.check = @(s) bench_close (s, svd (gather (A)));

endfunction

function job = svd_job (n)

  A = bench_device (n, n);
  job.run = @() outputs (3, @svd, A);
  job.check = @(f) bench_close (f{1} * f{2} * f{3}', A);

endfunction

function job = qr_job (n)

  A = bench_device (n, n);
  job.run = @() outputs (2, @qr, A);
  job.check = @(f) bench_close (f{1} * f{2}, A);

endfunction
