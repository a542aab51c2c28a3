## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} expmv_rows (@var{small})
## Time evolution of an Ising chain by @code{expmv}.  Its time is divided by the
## number of its products, and compared with that of one product.
## @end deftypefn

function rows = expmv_rows (small)

  spins = merge (small, 4, 24);
  product_name = "H * x, a chain of 24 spins, complex";
  rows = bench_row ("device", product_name, {@product_job, spins});
  for t = [0.25, 2]
    rows = [rows, bench_row("device", sprintf ("expmv on that chain, t = %g, for each product", t),
                            {@evolution_job, spins, -1i * t}, "within", {1.6, product_name})];
  endfor

endfunction

function [H, x] = chain (spins)

  H = bench_spin_chain (spins);
  x = bench_device (2^spins, 1, "complex");

endfunction

function job = product_job (spins)

  [H, x] = chain (spins);
  job.calls = 20;
  job.run = @() repeated_product (H, x, job.calls);
  job.check = @(y) bench_close (y, H * real (x) + 1i * (H * imag (x)));

endfunction

function y = repeated_product (H, x, count)
  for k = 1:count
    y = H * x;
  endfor
endfunction

function job = evolution_job (spins, t)

  [H, x] = chain (spins);
  job.run = @() expmv (H, x, t);
  job.calls = calls_of ("__shifted_product__>product", job.run);
  job.check = @(y) bench_close (y, by_taylor_series (H, x, t, ceil (spins * abs (t))));

endfunction

function count = calls_of (name, f)

  profile clear;
  profile on;
  f ();
  profile off;
  table = profile ("info").FunctionTable;
  count = table(endsWith ({table.FunctionName}, name)).NumCalls;

endfunction

function y = by_taylor_series (H, y, t, steps)

  for step = 1:steps
    term = y;
    for j = 1:22
      term = (t / steps / j) * (H * term);
      y += term;
    endfor
  endfor

endfunction
