## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} growth_rows (@var{small})
## Each operation at its usual size and with ten times the data.  Its time may
## grow by half more than its work does, and its memory by a tenth more than its
## data.  The larger sizes need about 30 GB on the card.
## @end deftypefn

function rows = growth_rows (small)

  ## Name, job, the two sizes, and the powers of the size by which data and work grow.
  cases = {"kron, both of order %d",       @kron_job,        [128 228],    4, 4;
           "sparse kron, both of order %d", @sparse_kron_job, [2000 6325],  2, 2;
           "A(p,p), Laplacian on %d^3",    @permute_job,     [200 431],    3, 3;
           "lower x full, n = %d",         @product_job,     [8192 25920], 2, 3;
           "solve, n = %d square",         @solve_job,       [8192 25920], 2, 3};
  rows = [];
  if (! small && gpuDevice ().TotalMemory < 32e9)
    return;
  endif
  for each = cases'
    [name, job, n, data, work] = each{:};
    if (small)
      n = [8 16];
    endif
    usual = sprintf (name, n(1));
    growth = n(2) / n(1);
    rows = [rows, bench_row("growth", usual, {job, n(1)}), ...
            bench_row("growth", sprintf (name, n(2)), {job, n(2)},
                      "within", {1.5 * growth^work, usual}, "memory_within", 1.1 * growth^data)];
  endfor

endfunction

## kron (A, B) * kron (x, y) is kron (A * x, B * y).
function job = kron_of (A, B)

  [x, y] = deal (bench_random (columns (A), 1, 2), bench_random (columns (B), 1, 3));
  [G, H] = deal (gpuArray (A), gpuArray (B));
  job.run = @() kron (G, H);
  job.check = @(K) bench_close (K * kron (x, y), kron (A * x, B * y));

endfunction

function job = kron_job (n)

  job = kron_of (bench_random (n, n), bench_random (n, n, 1));

endfunction

function job = sparse_kron_job (n)

  A = sprand (n, n, 4 / n);
  job = kron_of (A, A);

endfunction

function job = permute_job (m)

  A = bench_laplacian (m);
  n = m^3;
  ## Steps of a large prime scatter the rows, and take far less time to make than randperm.
  step = floor (0.382 * n);
  while (! isprime (step))
    step++;
  endwhile
  p = mod (step * (gpuArray ((0:m^2-1)') + m^2 * (0:m-1))(:), n) + 1;
  x = gpuArray (bench_random (m^2, 1, 1)) * bench_random (1, m, 2);
  job.run = @() gpuperm (A, p);
  job.check = @(B) norm (B * x(p) - (A * x(:))(p)) < 1e-12 * norm (x(:));

endfunction

## Made as products of small factors, so that the host never holds them.
function [L, B, x] = triangle_and_full (n)

  L = tril (kron (bench_device (n / 8, n / 8), bench_random (8, 8, 1))) + n * eye (n);
  B = kron (bench_device (n / 8, n / 8, "double", 2), bench_random (8, 8, 3));
  x = bench_random (n, 1, 4);

endfunction

function job = product_job (n)

  [L, B, x] = triangle_and_full (n);
  job.run = @() gputrmm (L, B, "lower", "full");
  job.check = @(C) bench_close (C * x, L * (B * x));

endfunction

function job = solve_job (n)

  [L, B, x] = triangle_and_full (n);
  job.run = @() gputrsm (L, B, "lower");
  job.check = @(X) bench_close (L * (X * x), B * x);

endfunction
