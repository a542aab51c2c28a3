## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} kron_rows (@var{small})
## Kronecker products, full and sparse.
## @end deftypefn

function rows = kron_rows (small)

  shapes = [128, 128, 128, 128; 8192, 8192, 2, 2; 2, 2, 8192, 8192;
            16384, 1, 16384, 1; 5461, 5461, 3, 3];
  rows = [];
  for shape = shapes'
    name = sprintf ("kron %dx%d with %dx%d", shape);
    if (small)
      shape = ceil (shape .^ 0.4);
    endif
    job = @device_job;
    row = @(suffix, type, transposed, varargin) ...
      bench_row ("device", [name suffix], {job, shape, type, transposed}, ...
                 "extra_memory", 0, varargin{:});
    rows = [rows, ...
            row("", "double", false, "share", 0.9, ...
                "peer", sprintf ("kron %d %d %d %d", shape), "speedup", 1), ...
            row(", transposed", "double", true, "share", 0.8), ...
            row(", single", "single", false, "share", 0.8), ...
            row(", complex", "complex", false, "share", 0.8)];
  endfor

  n = merge (small, 100, 2000);
  job = @(left, right) {@sparse_device_job, n, left, right};
  rows = [rows, ...
          bench_row("device", "sparse kron, 64M entries", job ("S", "S"), "share", 0.5, ...
                    "peer", sprintf ("sparse_kron %d 0.002", n), "speedup", 50), ...
          bench_row("device", "kron (speye, S), 64M entries", job ("speye", "S"), "share", 0.5), ...
          bench_row("device", "kron (S, speye), 64M entries", job ("S", "speye"), "share", 0.5), ...
          bench_row("device", "kron (diag, S), 64M entries", job ("diag", "S"), "share", 0.5), ...
          bench_row("host", "gpukron, 128x128 with 128x128", ...
                    {@host_job, merge(small, 8, 128)}, "speedup", 5), ...
          bench_row("host", "gpukron, sparse, 64M entries", {@sparse_host_job, n}, "speedup", 5), ...
          bench_row("cpu", "kron 80x80 with 80x80", ...
                    {@host_job, merge(small, 8, 80)}, "speedup", 3), ...
          bench_row("cpu", "sparse kron, 16M entries", ...
                    {@sparse_host_job, round(n / sqrt (2))}, "speedup", 2)];

endfunction

function job = device_job (shape, type, transposed)

  if (transposed)
    A = bench_device (shape(2), shape(1), type).';
    B = bench_device (shape(4), shape(3), type, 1).';
  else
    A = bench_device (shape(1), shape(2), type);
    B = bench_device (shape(3), shape(4), type, 1);
  endif
  job = product_job (A, B);
  job.bytes = sizeof (A) + sizeof (B) + sizeof (A) * numel (B);

endfunction

function job = sparse_device_job (n, left, right)

  rand ("state", 1);
  factors.S = sprand (n, n, 0.002);
  factors.speye = speye (nnz (factors.S));
  factors.diag = diag (1 + rand (nnz (factors.S), 1));
  A = gpuArray (factors.(left));
  B = gpuArray (factors.(right));
  job = product_job (A, B);
  job.bytes = (sizeof (A) + sizeof (B) + 12 * nnz (factors.S)^2
               + 4 * columns (A) * columns (B));

endfunction

function job = host_job (n)

  A = bench_random (n, n);
  B = bench_random (n, n, 1);
  job = product_job (A, B);
  job.octave = @() kron (A, B);

endfunction

function job = sparse_host_job (n)

  rand ("state", 1);
  S = sprand (n, n, 0.002);
  job = product_job (S, S);
  job.octave = @() kron (S, S);

endfunction

## The check is the mixed-product rule, on vectors.  A long column is folded first.
function job = product_job (A, B)

  job.run = @() gpukron (A, B);
  if (iscolumn (A) && iscolumn (B))
    x = bench_random (rows (A), 1, 2);
    expected = gather (B) * (gather (A).' * x);
    job.check = @(C) bench_close (reshape (C, rows (B), rows (A)) * x, expected);
  else
    x = bench_random (columns (A), 1, 2);
    y = bench_random (columns (B), 1, 3);
    expected = kron (gather (A * x), gather (B * y));
    job.check = @(C) bench_close (C * kron (x, y), expected);
  endif

endfunction
