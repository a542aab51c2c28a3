## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} direct_rows (@var{small})
## Sparse direct solves beside Octave's.  Set @env{OMP_THREAD_LIMIT} to 1, or
## CHOLMOD's threads may fight those of the BLAS and slow Octave down.
## @end deftypefn

function rows = direct_rows (small)

  sized = @(m) merge (small, 6, m);
  grids = {"400^2",             @() plane (sized (400), 0),      [1.5, 20, 120];
           "1000^2",            @() plane (sized (1000), 0),     [2, 30, 300];
           "64^3",              @() bench_laplacian (sized (64)), [5, 30, 400];
           "1000^2 convection", @() plane (sized (1000), 0.3),   [4, 55, 700];
           "500,000 points",    @() unstructured (sized (707)),  []};
  stages = {"first", "new values", "again"};
  rows = [];
  for grid = grids'
    [name, matrix, speedups] = grid{:};
    for k = 1:3
      rows = [rows, bench_row("device", sprintf ("sparse A \\ b, %s, %s", name, stages{k}),
                              {@solve_job, name, matrix, k}, "speedup", speedups(k:min (k, end)))];
    endfor
  endfor

  for grid = grids(2:3,1:2)'
    name = sprintf ("L' \\ (L \\ b), an uploaded factor of %s", grid{1});
    rows = [rows, ...
            bench_row("device", ["sparse A \\ b, " grid{1} ", memory beside the entries of L"],
                      {@memory_job, grid{2}}, "extra_memory", 1.5), ...
            bench_row("device", [name ", first"], {@triangle_job, grid{:}, true}, "limit", 1), ...
            bench_row("device", name, {@triangle_job, grid{:}, false}, "speedup", 20)];
  endfor

  n = sized (4096);
  rows = [rows, ...
          bench_row("device", "sparse A \\ B, tridiagonal, order 4096, 4096 columns",
                    {@band_job, n, 1, n}, "peer", sprintf ("tridiagonal %d", n), "speedup", 20), ...
          bench_row("device", "sparse A \\ b, tridiagonal, order 10^7",
                    {@band_job, sized(1e7), 1, 1}, "speedup", 50), ...
          bench_row("device", "sparse A \\ b, pentadiagonal, order 10^7",
                    {@band_job, sized(1e7), 2, 1})];

endfunction

function A = plane (m, wind)

  T = gpuArray (spdiags (ones (m, 1) * [-1 - wind, 2, -1 + wind], -1:1, m, m));
  A = kron (T, speye (m)) + kron (speye (m), T);

endfunction

## A weighted graph Laplacian, plus a little of I, on about m^2 random points in the plane.
## Each is joined to its neighbours in three interleaved orders, which give six to a point.
function A = unstructured (m)

  n = m^2;
  points = (bench_random (n, 2) - min (bench_random (n, 2))) ./ range (bench_random (n, 2));
  A = sparse (n, n);
  for angle = (0:2) * pi / 3
    turned = points * [cos(angle), -sin(angle); sin(angle), cos(angle)];
    [~, order] = sortrows ([floor(m * turned(:,1)), turned(:,2)]);
    is_near = sumsq (diff (points(order,:)), 2) < (8 / m)^2;
    A += sparse (order([is_near; false]), order([false; is_near]), 1 + angle, n, n);
  endfor
  A += A';
  A = gpuArray (diag (sum (A) + 1e-3) - A);

endfunction

function tf = is_solved (A, x, b)
  tf = norm (b - A * x, Inf) <= 100 * eps * (norm (A, Inf) * norm (x, Inf) + norm (b, Inf));
endfunction

## The result of `work`, which takes seconds, is kept for the next rows of that name.
function result = shared (name, work)

  persistent last_name last_result;
  if (! strcmp (name, last_name))
    [last_name, last_result] = deal (name, work ());
  endif
  result = last_result;

endfunction

function seconds = octaves_time (A, b)
  seconds = median_time (@() A \ b, 0.1, false);
endfunction

function x = first_solve (solve)

  __gpulinalg__ ("empty_caches");
  x = solve ();

endfunction

function job = solve_job (name, matrix, stage)

  A = matrix ();
  b = bench_device (rows (A), 1);
  job.octave_seconds = shared (name, @() octaves_time (gather (A), gather (b)));
  ## A sum has indices of its own, which must be compared with those of the kept pattern.
  job.run = {@() first_solve(@() A \ b), @() (A + A) \ (2 * b), @() A \ b}{stage};
  job.run ();
  job.check = @(x) is_solved (A, x, b);

endfunction

function job = memory_job (matrix)

  A = matrix ();
  b = bench_device (rows (A), 1);
  order = amd (gather (A));
  __gpulinalg__ ("empty_caches");
  job.result_bytes = 8 * sum (symbfact (gather (A)(order,order)));
  job.run = @() first_solve (@() A \ b);
  job.check = @(x) is_solved (A, x, b);

endfunction

function job = triangle_job (name, matrix, is_first)

  L = shared (["factor of " name], @() nthargout (1, 3, @chol, gather (matrix ()), "lower"));
  b = bench_random (rows (L), 1);
  [G, c] = deal (gpuArray (L), gpuArray (b));
  solve = @() G' \ (G \ c);
  job.run = merge (is_first, {@() first_solve(solve)}, {solve}){1};
  job.octave = @() L' \ (L \ b);

endfunction

## Each solve has a new matrix, so that the factorisation counts.
function job = band_job (n, half_width, count)

  diagonals = bench_device (n, 2 * half_width + 1) + 8 * (-half_width:half_width == 0);
  A = spdiags (diagonals, -half_width:half_width, n, n);
  b = bench_device (n, count);
  job.run = @() (2 * A) \ b;
  job.octave_seconds = octaves_time (gather (A), gather (b));
  job.check = @(x) is_solved (2 * A, x, b);

endfunction
