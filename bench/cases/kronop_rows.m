## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} kronop_rows (@var{small})
## Kronecker operators against the reshape-and-multiply loop under
## @code{jax.jit}, and against linear_operator.  On the CPU the peer is that loop
## in plain Octave.
## @end deftypefn

function rows = kronop_rows (small)

  ## At the small size only two factors are kept, and made smaller.
  sized = @(orders) merge (small, min (orders(1:2), 5), orders);
  power = @(p, n) sized (repmat (p, 1, round (log (n) / log (p))));
  product_name = @(p) sprintf ("K * x, %d^%d", p, 24 / log2 (p));

  rows = [];
  for each = [2, 4, 8, 16, 64, 256; 9, 3, 2, 2, 1.5, 1.35]
    [p, speedup] = deal (each(1), each(2));
    orders = power (p, 2^24);
    rows = [rows, bench_row("device", product_name (p), {@product_job, orders, "double", 1},
                            "peer", sprintf ("kronop_product %d %d", orders(1), numel (orders)),
                            "speedup", speedup, "extra_memory", 2)];
  endfor

  for each = [16, 64, 256; 3, 2, 1.2]
    [p, shifted_speedup] = deal (each(1), each(2));
    orders = power (p, 2^24);
    for form = {"K \\ x", 0, 3, 1.5; "(K + s * I) \\ x", 1, shifted_speedup, 3}'
      [text, shift, speedup, products] = form{:};
      name = sprintf ("%s, %d^%d", text, p, 24 / log2 (p));
      rows = [rows, ...
              bench_row("device", [name ", factorisations included"],
                        {@solve_job, orders, shift, false}, "speedup", speedup, "peer",
                        sprintf ("kronop_solve %d %d %d", orders(1), numel (orders), shift)), ...
              bench_row("device", [name ", factorisations kept"], {@solve_job, orders, shift, true},
                        "within", {products, product_name(p)}, "extra_memory", 2)];
    endfor
  endfor

  plane = sized ([4096, 4096]);
  shifted = "(K + s * I) \\ x, 4096^2, factorisations kept";
  rows = [rows, ...
          bench_row("device", shifted, {@solve_job, plane, 1, true}), ...
          bench_row("device", "K \\ x, stiffness and mass, 4096^2, factorisations kept",
                    {@finite_element_job, plane(1)}, "within", {1.5, shifted}), ...
          bench_row("device", "K \\ x, a sum of general factors, 256^3, factorisations kept",
                    {@general_sum_job, sized([256, 256, 256])},
                    "within", {5, "(K + s * I) \\ x, 256^3, factorisations kept"})];

  ## Each may take 2.5 times as long for each byte as the row of order p.
  others = {"orders 3, 50, 7, 101, 158", [3, 50, 7, 101, 158], "double",  1,  64;
            "orders 158, 101, 7, 50, 3", [158, 101, 7, 50, 3], "double",  1,  64;
            "2^24, complex",             repmat(2, 1, 24),     "complex", 1,  2;
            "16^6, complex",             repmat(16, 1, 6),     "complex", 1,  16;
            "256^3, complex",            [256, 256, 256],      "complex", 1,  256;
            "16^6, single",              repmat(16, 1, 6),     "single",  1,  16;
            "64^4, single",              repmat(64, 1, 4),     "single",  1,  64;
            "256^3, single",             [256, 256, 256],      "single",  1,  256;
            "16^5 in 16 columns",        repmat(16, 1, 5),     "double",  16, 16};
  for each = others'
    [name, orders, type, count, p] = each{:};
    bytes = prod (orders) * count * struct ("single", 4, "double", 8, "complex", 16).(type);
    rows = [rows, bench_row("device", ["K * x, " name], {@product_job, sized(orders), type, count},
                            "within", {2.5 * bytes / 2^27, product_name(p)}, "extra_memory", 2)];
  endfor

  ## A copy reads and writes once, so 30 copies' time is a share of one thirtieth.
  rows = [rows, bench_row("device", "H * x, a chain of 26 spins in 51 terms",
                          {@chain_job, merge(small, 4, 26)}, "share", 1 / 30, "extra_memory", 2)];

  for each = [2, 4, 16, 64, 256; 2, 2, 2, 1, 1]
    [p, speedup] = deal (each(1), each(2));
    rows = [rows, bench_row("cpu", product_name (p), {@cpu_job, power(p, 2^24)},
                            "speedup", speedup)];
  endfor

endfunction

function factors = random_factors (orders, type)
  factors = arrayfun (@(k) bench_device (orders(k), orders(k), type, mod (k, 8)), 1:numel (orders),
                      "UniformOutput", false);
endfunction

function y = by_loop (factors, x)

  count = columns (x);
  for k = numel (factors):-1:1
    x = reshape (x, columns (factors{k}), []).' * factors{k}.';
  endfor
  y = reshape (x, count, []).';

endfunction

function tf = is_close (x, y)
  tf = norm (x - y, "fro") <= 1e4 * eps (underlyingType (x)) * norm (y, "fro");
endfunction

function job = product_job (orders, type, count)

  factors = random_factors (orders, type);
  K = gpukronop (factors{:});
  x = bench_device (prod (orders), count, type);
  job.run = @() K * x;
  job.check = @(y) is_close (y, by_loop (factors, x));

endfunction

function job = solve_job (orders, shift, is_kept)

  factors = cellfun (@(A) A * A' / rows (A) + eye (rows (A)), random_factors (orders, "double"),
                     "UniformOutput", false);
  identities = arrayfun (@eye, orders, "UniformOutput", false);
  S = shift * gpukronop (identities{:});
  x = bench_device (prod (orders), 1);
  K = fresh_operator (factors, shift, S);
  K \ x;
  job.run = merge (is_kept, {@() K \ x}, {@() fresh_operator(factors, shift, S) \ x}){1};
  job.check = @(y) is_close (by_loop (factors, y) + shift * y, x);

endfunction

## Copies of the factors have no factorisations yet.
function K = fresh_operator (factors, shift, S)

  for k = 1:numel (factors)
    factors{k} += 0;
  endfor
  K = gpukronop (factors{:});
  if (shift != 0)
    K += S;
  endif

endfunction

function job = later_solve_job (K)

  warning ("off", "gpulinalg:host-fallback", "local");  # the eigenvectors of general factors
  x = bench_device (rows (K), 1);
  b = K * x;
  K \ b;
  job.run = @() K \ b;
  job.check = @(y) is_close (K * y, b);

endfunction

function job = finite_element_job (n)

  K = gpuArray (gallery ("tridiag", n));
  M = gpuArray (gallery ("tridiag", n, 1, 4, 1)) / 6;
  job = later_solve_job (gpukronop (K, M) + gpukronop (M, K));

endfunction

function job = general_sum_job (orders)

  factors = cellfun (@(A) A / sqrt (rows (A)) + eye (rows (A)), random_factors (orders, "double"),
                     "UniformOutput", false);
  job = later_solve_job (gpukronsum (factors{:}));

endfunction

function job = chain_job (spins)

  H = bench_spin_chain (spins);
  x = bench_device (2^spins, 1);
  job.run = @() H * x;
  job.bytes = 2 * sizeof (x);
  job.check = @(y) is_close (y, chain_by_slices (x, spins));

endfunction

function y = chain_by_slices (x, spins)

  y = 0;
  for k = 1:spins
    y += reshape (x, 2^(k-1), 2, [])(:,[2, 1],:)(:);
    if (k < spins)
      y += (reshape (x, 2^(k-1), 4, []) .* [1, -1, -1, 1])(:);
    endif
  endfor

endfunction

function job = cpu_job (orders)

  factors = arrayfun (@(k) bench_random (orders(k), orders(k), mod (k, 8)), 1:numel (orders),
                      "UniformOutput", false);
  K = gpukronop (factors{:});
  x = bench_random (prod (orders), 1);
  job.run = @() K * x;
  job.octave = @() by_loop (factors, x);

endfunction
