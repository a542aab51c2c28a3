## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} array_rows (@var{small})
## Element-wise operations, reductions, indexing, random numbers and the other
## primitives of the array functions, against the copy rate and PyTorch.
## @end deftypefn

function rows = array_rows (small)

  n = merge (small, 24, 8192);
  job = @array_job;
  ## F makes the handle that is timed, and PASSES counts the matrices read and written.
  row = @(label, f, passes, type, varargin) ...
    bench_row ("device", sprintf ("%s, n = %d", label, n), {job, f, n, passes, type}, varargin{:});
  small_job = @loop_job;
  calls_row = @(label, loop, f) ...
    bench_row ("device", ["a call of ", label, ", 16x16"],
               {small_job, loop, f, merge(small, 3, 1000)}, "limit", 20e-6);
  rows = [row("A + B", @(A, B) @() A + B, 3, "double", "share", 0.8), ...
          row("A .* B", @(A, B) @() A .* B, 3, "double", "share", 0.8), ...
          row("sum (A, 1)", @(A, B) @() sum (A, 1), 1, "double", "share", 0.8), ...
          row("sum (A, 2)", @(A, B) @() sum (A, 2), 1, "double", "share", 0.8), ...
          row("A + B, single", @(A, B) @() A + B, 3, "single"), ...
          row("A .* B, complex", @(A, B) @() A .* B, 3, "complex"), ...
          row("A + B'", @(A, B) @() A + B', 3, "double"), ...
          row("exp (A)", @(A, B) @() exp (A), 2, "double"), ...
          row("max (A)", @(A, B) @() max (A), 1, "double"), ...
          row("Frobenius norm", @(A, B) @() norm (A, "fro"), 1, "double"), ...
          row("A(2:end, 2:end)", @(A, B) @() A(2:end, 2:end), 2, "double"), ...
          bench_row("device", sprintf ("randn, n = %d", n / 2), {@random_job, n / 2}, ...
                    "peer", sprintf ("randn %d", n / 2), "speedup", 1), ...
          calls_row("A + B", @sums, @plus), ...
          calls_row("A & B", @conjunctions, @and), ...
          primitive_rows(small)];

endfunction

## Each works on 2^24 entries.
function rows = primitive_rows (small)

  bits = merge (small, 6, 24);
  [square, cube] = deal (2^(bits/2) * [1, 1], 2^(bits/3) * [1, 1, 1]);
  job = @shaped_job;
  row = @(label, f, shape, passes, varargin) ...
    bench_row ("device", label, {job, f, shape, passes}, varargin{:});
  peer = @(request, shape, speedup) {"peer", sprintf("%s %d", request, shape(1)), "speedup", speedup};
  on_square = sprintf (", n = %d", square(1));

  rows = row (sprintf ("permute [3 1 2], %d^3", cube(1)), @(T) permute (T, [3, 1, 2]), cube, 2,
              "share", 0.6, peer ("permute_dimensions", cube, 1.4){:});
  for order = [1, 3, 2; 2, 1, 3; 2, 3, 1; 3, 2, 1]'
    rows(end+1) = row (sprintf ("permute %s, %d^3", mat2str (order'), cube(1)),
                       @(T) permute (T, order), cube, 2, "share", 0.6);
  endfor
  scrambled = mod (7 * (1:bits), bits) + 1;
  appends = @(count) {@append_job, merge(small, 10, 1e5), count};
  rows = [rows, ...
          row(sprintf ("permute, %d dimensions of 2, reversed", bits), @(T) permute (T, bits:-1:1), ...
              2 * ones (1, bits), 2, "share", 0.6), ...
          row(sprintf ("permute, %d dimensions of 2, scrambled", bits), @(T) permute (T, scrambled), ...
              2 * ones (1, bits), 2, "share", 0.6), ...
          row(["cumsum (A, 1)", on_square], @cumsum, square, 2, "share", 0.6, peer ("cumsum", square, 1.5){:}), ...
          row(["cumsum (A, 2)", on_square], @(A) cumsum (A, 2), square, 2, "share", 0.6), ...
          row(sprintf ("cumsum, a vector of 2^%d", bits), @cumsum, [2^bits, 1], 2, "share", 0.45), ...
          row(["sort (A)", on_square], @sort, square, 2, peer ("sort", square, 0.9){:}), ...
          row(["std (A)", on_square], @std, square, 1, peer ("std", square, 0.9){:}), ...
          bench_row("device", "X(:,end+1) = y, 250 times", appends (250)), ...
          bench_row("device", "X(:,end+1) = y, 1000 times", appends (1000), ...
                    "within", {5, "X(:,end+1) = y, 250 times"})];

endfunction

function job = shaped_job (f, shape, passes)

  A = reshape (bench_device (shape(1), prod (shape(2:end)), "double", 0), shape);
  job.run = @() f (A);
  job.check = @(X) size_equal (X, f (A)) && bench_close (X(:), f (gather (A))(:));
  job.bytes = passes * sizeof (A);

endfunction

function job = append_job (m, count)

  y = bench_device (m, 1, "double", 0);
  job.run = @() appended (y, count);
  job.check = @(X) isequal (X, repmat (y, 1, count));

endfunction

function X = appended (y, count)
  before = __gpulinalg__ ("traffic");
  X = y;
  for k = 2:count
    X(:,end+1) = y;
  endfor
  assert (isequal (__gpulinalg__ ("traffic"), before) || ! canUseGPU ());
endfunction

function job = array_job (work_on, n, passes, type)

  A = bench_device (n, n, type, 0);
  B = bench_device (n, n, type, 1);
  job.run = work_on (A, B);
  job.check = @(X) bench_close (X, work_on (gather (A), gather (B)) ());
  job.bytes = passes * sizeof (A);

endfunction

function job = random_job (n)

  gpurng (1);
  job.run = @() randn (n, "gpuArray");
  job.check = @(X) gather (abs (mean (X(:))) < 6 / n && abs (sumsq (X(:)) / n^2 - 1) < 9 / n);
  job.bytes = 8 * n^2;

endfunction

function job = loop_job (loop, f, calls)

  [A, B] = deal (bench_device (16, 16, "double", 0), bench_device (16, 16, "double", 1));
  job.run = @() loop (A, B, calls);
  job.check = @(X) bench_close (X, f (gather (A), gather (B)));
  job.calls = calls;

endfunction

function X = sums (A, B, calls)
  for k = 1:calls
    X = A + B;
  endfor
endfunction

## This one synchronises, to learn whether it met a NaN.
function X = conjunctions (A, B, calls)
  for k = 1:calls
    X = A & B;
  endfor
endfunction
