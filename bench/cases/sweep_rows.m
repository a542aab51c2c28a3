## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} sweep_rows (@var{small})
## The four operations from tiny sizes up, on device and on host operands, to
## find where each overtakes Octave's own.
## @end deftypefn

function rows = sweep_rows (small)

  orders = 2 .^ (4:merge (small, 5, 12));
  curves = {"gpukron, n x n result",   @kron_job,    orders;
            "gputrmm, n x n",          @trmm_job,    orders;
            "gputrsm, n x n",          @trsm_job,    orders;
            "gpuperm, 5n entries",     @permute_job, orders .^ 2 / 16};
  rows = [];
  for curve = curves'
    [title, job, sizes] = curve{:};
    for n = sizes
      rows = [rows, bench_row("sweep", sprintf ("%s, n = %d", title, n), {job, n},
                              "curve", {title, n})];
    endfor
  endfor

endfunction

function job = kron_job (n)

  [A, B] = deal (bench_random (n / 8, n / 8), bench_random (8, 8, 1));
  [G, H] = deal (gpuArray (A), gpuArray (B));
  job = struct ("run", @() gpukron (G, H), "on_host", @() gpukron (A, B),
                "octave", @() kron (A, B));

endfunction

function [L, B, G, H] = triangle_and_full (n)

  [L, B] = deal (tril (bench_random (n, n)) + n * eye (n), bench_random (n, n, 1));
  [G, H] = deal (gpuArray (L), gpuArray (B));

endfunction

function job = trmm_job (n)

  [L, B, G, H] = triangle_and_full (n);
  job = struct ("run", @() gputrmm (G, H, "lower", "full"),
                "on_host", @() gputrmm (L, B, "lower", "full"), "octave", @() L * B);

endfunction

function job = trsm_job (n)

  [L, B, G, H] = triangle_and_full (n);
  job = struct ("run", @() gputrsm (G, H, "lower"), "on_host", @() gputrsm (L, B, "lower"),
                "octave", @() L \ B);

endfunction

function job = permute_job (n)

  A = spdiags (bench_random (n, 5), [-sqrt(n), -1:1, sqrt(n)], n, n);
  p = randperm (n);
  [G, q] = deal (gpuArray (A), gpuArray (p));
  job = struct ("run", @() gpuperm (G, q), "on_host", @() gpuperm (A, p), "octave", @() A(p,p));

endfunction
