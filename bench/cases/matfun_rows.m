## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} matfun_rows (@var{small})
## The matrix exponential against PyTorch's, and Sylvester's equation beside
## Octave's.
## @end deftypefn

function rows = matfun_rows (small)

  [n, m] = deal (merge (small, 8, 1024), merge (small, 8, 512));
  rows = [bench_row("device", sprintf ("expm, n = %d", n), {@exponential_job, n},
                    "peer", sprintf ("expm %d", n), "speedup", 0.8), ...
          bench_row("device", sprintf ("sylvester, symmetric, n = %d", m),
                    {@sylvester_job, m, @(A) A + A'}), ...
          bench_row("device", sprintf ("sylvester, triangular, n = %d", m),
                    {@sylvester_job, m, @triu})];

endfunction

function job = exponential_job (n)

  A = bench_device (n, n);
  job.run = @() expm (A);
  job.check = @(E) bench_close (E, expm (gather (A)));

endfunction

function job = sylvester_job (n, form)

  coefficient = @(seed) form (bench_device (n, n, "double", seed)) + n * eye (n);
  device = {coefficient(0), coefficient(1), bench_device(n, n, "double", 2)};
  [host{1:3}] = gather (device{:});
  job.run = @() sylvester (device{:});
  job.octave = @() sylvester (host{:});

endfunction
