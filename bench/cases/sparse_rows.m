## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} sparse_rows (@var{small})
## Indexing, assembly and incomplete factors, and arithmetic on the 7-point
## Laplacian beside Octave's.  The arithmetic has no targets.
## @end deftypefn

function rows = sparse_rows (small)

  [m, n] = deal (merge (small, 4, 128), merge (small, 4, 1414));
  rows = [bench_row("device", "A(f,f), Laplacian on 128^3, six in seven", {@submatrix_job, m}, ...
                    "peer", sprintf ("submatrix %d", m), "speedup", 5), ...
          bench_row("device", "sparse (i, j, v), 32M triplets of bilinear elements", ...
                    {@assembly_job, n}, "peer", sprintf ("assemble %d", n), "speedup", 1)];
  grids = {"100^3",  @() bench_laplacian (merge (small, 4, 100));
           "1000^2", @() gpuArray (gallery ("poisson", merge (small, 4, 1000)))};
  for grid = grids'
    for method = {"ichol", "ilu"; @ichol, @upper_factor}
      rows = [rows, bench_row("device", sprintf ("%s, Laplacian on %s", method{1}, grid{1}),
                              {@factor_job, method{2}, grid{2}}, "speedup", 10)];
    endfor
  endfor

  m = merge (small, 4, 80);
  cases = {"A * x",            @(A, L, x) A * x(:,1);
           "A * X, 8 columns", @(A, L, x) A * x;
           "A * A",            @(A, L, x) A * A;
           "A + L",            @(A, L, x) A + L;
           "L' \\ (L \\ x)",   @(A, L, x) L' \ (L \ x(:,1))};
  for each = cases'
    rows = [rows, bench_row("device", sprintf ("sparse %s, Laplacian on %d^3", each{1}, m),
                            {@sparse_job, each{2}, m})];
  endfor
  side = merge (small, 4, 300);
  rows = [rows, bench_row("device", sprintf ("sparse L' \\ (L \\ x), Laplacian on %d^2", side),
                          {@mesh_solve_job, side})];
  for k = [1 8]
    rows = [rows, bench_row("cpu", sprintf ("sparse solve, Laplacian on %d^3, k = %d", m, k),
                            {@host_solve_job, m, k}, "speedup", 0.95)];
  endfor

endfunction

function job = submatrix_job (m)

  A = bench_laplacian (m);
  kept = mod ((1:m^3)', 7) != 0;
  f = gpuArray (find (kept));
  x = bench_random (m^3, 1) .* kept;
  job.run = @() A(f,f);
  job.check = @(B) bench_close (B * x(kept), gather (A * x)(kept));

endfunction

## Each of n by n elements adds a 4 by 4 block at its corners.
function job = assembly_job (n)

  first = (1:n)' + (n + 1) * (0:n-1);
  corners = gpuArray (first(:)') + [0; 1; n + 2; n + 1];
  i = repmat (corners, 4, 1)(:);
  j = kron (corners, ones (4, 1))(:);
  v = bench_device (numel (i), 1);
  [x, y] = deal (bench_device ((n + 1)^2, 1), bench_device ((n + 1)^2, 1));
  job.run = @() sparse (i, j, v);
  job.check = @(A) nnz (A) == (3 * n + 1)^2 && bench_close (y' * (A * x), y(i)' * (v .* x(j)));

endfunction

## A call on a new copy, so that nothing kept with the matrix helps the next.
function job = factor_job (method, matrix)

  G = matrix ();
  A = gather (G);
  job.run = @() method (+G);
  job.octave = @() method (A);

endfunction

function U = upper_factor (A)

  [~, U] = ilu (A);

endfunction

function job = mesh_solve_job (side)

  [L, x] = deal (tril (gallery ("poisson", side)), bench_random (side^2, 1));
  [G, y] = deal (gpuArray (L), gpuArray (x));
  job.run = @() G' \ (G \ y);
  job.octave = @() L' \ (L \ x);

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
