## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} reorder_rows (@var{small})
## Random permutations of sparse matrices.
## @end deftypefn

function rows = reorder_rows (small)

  m = merge (small, 8, 200);
  peer = @(sides) sprintf ("permute %d %s", m, sides);
  both = "A(p,p), Laplacian on 200^3";
  device_row = @(name, job, varargin) ...
    bench_row ("device", name, job, "extra_memory", 1, varargin{:});
  rows = [device_row(both, {@device_job, @bench_laplacian, m, true}, ...
                     "peer", peer ("both"), "speedup", 52), ...
          device_row([both, ", with a new p"], {@new_order_job, m}, "peer", peer ("both"), "speedup", 40), ...
          device_row("A(:,p), Laplacian on 200^3", {@device_job, @bench_laplacian, m, false}, ...
                     "peer", peer ("compressed"), "speedup", 1.5), ...
          device_row("A(p,p), power-law lengths up to 1M", ...
                     {@device_job, @power_law, m, true}, "within", {4, both}), ...
          bench_row("host", "gpuperm, Laplacian on 200^3", {@host_job, m}, "speedup", 40), ...
          bench_row("cpu", "A(p,p), Laplacian on 100^3", {@host_job, m / 2}, "speedup", 2)];

endfunction

## The Laplacian's order and about as many entries.  The k-th longest column has
## order / 8 / k^0.864 of them, one from each of that many equal bands of rows.
function A = power_law (m)

  n = m^3;
  lengths = floor (n / 8 ./ randperm (n)' .^ 0.864);
  cols = repelems ((1:n)', [1:n; lengths'])';
  bands = (1:numel (cols))' - (cumsum (lengths) - lengths)(cols);
  draws = rand (size (cols));
  rows = ceil ((bands - draws) .* floor (n ./ lengths)(cols));
  A = gpuArray (sparse (rows, cols, draws, n, n));

endfunction

function job = device_job (matrix, m, both_sides)

  rand ("state", 1);
  A = matrix (m);
  q = randperm (m^3);
  p = merge (both_sides, q, ":");
  job.check = permutation_check (A, p, q);
  q = gpuArray (q);
  if (both_sides)
    job.run = @() A(q,q);
  else
    job.run = @() A(:,q);
  endif

endfunction

## Reshaping copies no entries, but gives a vector that has not been checked or inverted.
function job = new_order_job (m)

  [A, p] = deal (bench_laplacian (m), randperm (m^3));
  job.check = permutation_check (A, p, p);
  p = gpuArray (p);
  job.run = @() gpuperm (A, reshape (p, [], 1));

endfunction

function job = host_job (m)

  rand ("state", 1);
  A = gather (bench_laplacian (m));
  p = randperm (m^3);
  job.check = permutation_check (A, p, p);
  job.run = @() gpuperm (A, p);
  job.octave = @() A(p,p);

endfunction

function check = permutation_check (A, p, q)

  x = bench_random (columns (A), 1);
  expected = gather (A * x)(p);
  check = @(B) bench_close (B * x(q), expected) && starts_sorted (gather (B));

endfunction

## A product cannot tell the order of a column's entries.
function tf = starts_sorted (B)

  [i, j] = find (B(:,1:ceil (end / 16)));
  tf = all (diff (i) > 0 | diff (j) > 0);

endfunction
