## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} array_rows (@var{small})
## Element-wise operations, reductions, indexing and random numbers, against the copy rate.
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
          calls_row("A & B", @conjunctions, @and)];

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

## This one waits, to learn whether it met a NaN.
function X = conjunctions (A, B, calls)
  for k = 1:calls
    X = A & B;
  endfor
endfunction
