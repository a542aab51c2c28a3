## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} fft_rows (@var{small})
## Fourier transforms, against libraries that call the same vendor's FFT.
## @end deftypefn

function rows = fft_rows (small)

  [n, m] = deal (merge (small, 16, 4096), merge (small, 4, 256));
  [job, named] = deal (@transform_job, @label);
  row = @(name, dim, type, sizes, varargin) ...
    bench_row ("device", named (name, dim, type, sizes), {job, name, dim, type, sizes},
               "peer", sprintf ("fourier %s %d %s%s", name, dim, type, sprintf (" %d", sizes)),
               varargin{:});
  rows = [row("fft2", 0, "double", [n, n], "speedup", 1), ...
          row("fft2", 0, "single", [n, n]), ...
          row("fft2", 0, "complex", [n, n]), ...
          row("ifft2", 0, "complex", [n, n]), ...
          row("fft", 1, "double", [n, n]), ...
          row("fft", 2, "double", [n, n], "speedup", 0.95), ...
          row("fft", 1, "double", [n^2, 1]), ...
          row("fft", 2, "complex", [m, m, m]), ...
          row("fftn", 0, "double", [m, m, m])];

endfunction

function text = label (name, dim, type, sizes)
  text = sprintf ("%s%s, %s, %s", name, merge (dim > 0, sprintf (" along %d", dim), ""),
                  sprintf ("%dx", sizes)(1:end-1), type);
endfunction

function job = transform_job (name, dim, type, sizes)

  X = reshape (bench_device (prod (sizes), 1, type), sizes);
  options = merge (dim > 0, {[], dim}, {});
  job.run = @() feval (name, X, options{:});
  job.check = @(Y) bench_close (Y(:), feval (name, gather (X), options{:})(:));

endfunction
