## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} inner_loop_rows (@var{small})
## Integers, @code{arrayfun}, interpolation and filters.
## @end deftypefn

function rows = inner_loop_rows (small)

  n = merge (small, 16, 4096);
  peer = @(name) sprintf ("%s %d", name, n);
  rows = [bench_row("device", "u - v in uint16, 8192^2", {@integer_job, 2 * n, @minus, 6}, "share", 0.7), ...
          bench_row("device", "single (u) of uint16, 8192^2", {@integer_job, 2 * n, @(u, ~) single (u), 6},
                    "share", 0.7), ...
          bench_row("device", "arrayfun with a branch, 4096^2", {@arrayfun_job, n, false},
                    "speedup", 0.4, "peer", peer ("branching")), ...
          bench_row("cpu", "arrayfun with a branch, 512^2", {@arrayfun_job, n / 8, true}, "speedup", 20), ...
          bench_row("device", "interp1, 1000 knots, 4096^2 queries", {@interp1_job, n},
                    "speedup", 0.9, "peer", peer ("interpolation")), ...
          bench_row("device", "filter, second order, down 4096^2", {@filter_job, n, n},
                    "speedup", 1, "peer", peer ("filtering")), ...
          bench_row("device", "filter, second order, one signal of 2^24", {@filter_job, n^2, 1},
                    "speedup", 10)];

endfunction

function job = integer_job (n, f, bytes_per_entry)

  [u, v] = deal (randi (65535, n, "uint16", "gpuArray"), randi (65535, n, "uint16", "gpuArray"));
  job.run = @() f (u, v);
  job.check = @(y) isequal (gather (y), f (gather (u), gather (v)));
  job.bytes = bytes_per_entry * n^2;

endfunction

function u = utility (c, sigma)

  if (c > 0)
    u = c ^ (1 - sigma) / (1 - sigma);
  else
    u = -1e3;
  endif

endfunction

function job = arrayfun_job (n, beside_loop)

  c = bench_device (n, n, "double", 1);
  job.run = @() assigned (@(x) utility (x, 2.5), c);
  host = gather (c);
  if (beside_loop)
    job.octave = @() assigned (@(x) utility (x, 2.5), host);
  else
    job.check = @(y) bench_close (y, merge (host > 0, abs (host) .^ -1.5 / -1.5, -1e3));
  endif

endfunction

## A call with no outputs would get the loop on the host.
function y = assigned (f, x)
  y = arrayfun (f, x);
endfunction

function job = interp1_job (n)

  x = cumsum (1 + sin (1:1000) / 2);
  x = gpuArray ((x - x(1)) / (x(end) - x(1)));
  [y, q] = deal (sin (9 * x), rand (n, "gpuArray"));
  job.run = @() interp1 (x, y, q);
  job.check = @(v) bench_close (v(:, end), interp1 (gather (x), gather (y), gather (q(:, end))));

endfunction

function job = filter_job (m, n)

  [b, a] = deal ([0.2, 0.4, 0.2], [1, -0.5, 0.3]);
  x = bench_device (m, n, "double", 1);
  job.run = @() filter (b, a, x);
  host = gather (x);
  if (n == 1)
    job.octave = @() filter (b, a, host);
  else
    job.check = @(y) bench_close (y, filter (b, a, host));
  endif

endfunction
