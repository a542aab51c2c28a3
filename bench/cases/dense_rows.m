## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} dense_rows (@var{small})
## Triangular products, solves and Cholesky factors.
## @end deftypefn

function rows = dense_rows (small)

  scaled = @(n) merge (small, ceil (n / 128), n);
  rows = [product_rows(scaled), full_rows(scaled), solve_rows(scaled), host_rows(scaled), ...
          shape_rows(small)];
  for setting = [1024, 4096, 8192, 16384; 1, 1.5, 1.5, 1.2]
    n = scaled (setting(1));
    rows = [rows, bench_row("device", sprintf ("chol, n = %d", setting(1)), {@cholesky_job, n}, ...
                            "peer", sprintf ("chol %d", n), "speedup", setting(2))];
  endfor

endfunction

function rows = full_rows (scaled)

  row = @(name, job, peer, sizes, speedup) ...
    bench_row ("device", name, job, "peer", [peer, sprintf(" %d", sizes)], "speedup", speedup);
  [n, m] = deal (scaled (8192), scaled (2^20));
  rows = [row("A' * A, n = 8192", {@gram_job, n, n}, "gram", [n, n], 1.75), ...
          row("A' * A, A 2^20 x 32", {@gram_job, m, 32}, "gram", [m, 32], 1), ...
          row("A' * A, A 2^17 x 100", {@gram_job, m / 8, 100}, "gram", [m / 8, 100], 1), ...
          row("A * B, A 2^20 x 32", {@shape_job, @(A) A, m, 32, 32}, "gemm", [m, 32, 32], 1)];
  for setting = {"full", @(A) A, 1024, 0.95; "full", @(A) A, 2048, 0.95; "full", @(A) A, 8192, 0.98;
                 "lower", @tril, 256, 0.9; "lower", @tril, 1024, 1}'
    [word, shape, order, speedup] = setting{:};
    n = scaled (order);
    rows = [rows, row(sprintf ("%s x full, n = %d, against the full product", word, order),
                      {@shape_job, shape, n, n, n}, "gemm", [n, n, n], speedup)];
  endfor

endfunction

## A search for sizes at which the speed drops, each against the fastest peer.
function rows = shape_rows (small)

  rows = [];
  for n = merge (small, {[5, 8]}, {[64, 100, 256, 512, 777, 1024, 1537, 3001, 4096, 8191, 16384]}){1}
    row = @(name, job, peer, speedup) bench_row ("shapes", name, job, "peer", peer, "speedup", speedup);
    least = merge (n >= 256, 0.9, []);
    for k = unique (min (n, [1, 7, 48, 200, 1000, n]))
      at = sprintf (", n = %d, %d columns", n, k);
      rows = [rows, ...
              row(["lower x full" at], {@shape_job, @tril, n, n, k}, sprintf ("best_trmm %d %d", n, k), least), ...
              row(["full x full" at], {@shape_job, @(A) A, n, n, k}, sprintf ("gemm %d %d %d", n, n, k), least), ...
              row(["solve" at], {@solve_job, n, k, "double", "lower"}, sprintf ("trsm %d %d double", n, k), ...
                  merge (n <= 256, 1, least))];
    endfor
    rows = [rows, row(sprintf ("chol, n = %d", n), {@cholesky_job, n}, sprintf ("chol %d", n), least)];
  endfor

endfunction

function rows = product_rows (scaled)

  n = scaled (8192);
  base = "product, lower x full, n = 8192";
  job = @product_job;
  row = @(name, form, n, type, varargin) ...
    bench_row ("device", name, {job, form, n, type}, "extra_memory", 0, varargin{:});
  against = @(type, speedup) {"peer", sprintf("trmm %d %d %s", n, n, type), "speedup", speedup};
  near = {"within", {1.15, base}};
  rows = [row(base, @(L, U, B) {L, B}, n, "double", against ("double", 1.15){:}), ...
          row("product, lower x lower", @(L, U, B) {L, L}, n, "double", ...
              against ("double", 3.3){:}), ...
          row("product, upper x lower", @(L, U, B) {U, L}, n, "double", ...
              against ("double", 1.5){:}), ...
          row("product, single", @(L, U, B) {L, B}, n, "single", against ("single", 0.95){:}), ...
          row("product, complex", @(L, U, B) {L, B}, n, "complex", against ("complex", 1){:}), ...
          row("product, upper x full", @(L, U, B) {U, B}, n, "double", near{:}), ...
          row("product, lower' x full", @(L, U, B) {L', B}, n, "double", near{:}), ...
          row("product, full x lower", @(L, U, B) {B, L}, n, "double", near{:}), ...
          row("product, full' x upper'", @(L, U, B) {B', U'}, n, "double", near{:}), ...
          row("product, n = 8191", @(L, U, B) {L, B}, n - 1, "double", near{:}), ...
          row("product, full x its transpose", @(L, U, B) {B, B'}, n, "double"), ...
          bench_row("device", "product, lower x column", {@thin_job, n, false}), ...
          bench_row("device", "product, row x lower", {@thin_job, n, true})];

endfunction

function rows = solve_rows (scaled)

  n = scaled (8192);
  base = "solve, n = 8192, 8192 right-hand sides";
  rows = [];
  for setting = [8192, 8192, 1.5; 4096, 4096, 1.3; 1024, 1024, 1;
                 8192, 256, 4; 8192, 16, 10; 8192, 1, 1.8]'
    sizes = scaled (setting(1:2));
    rows = [rows, ...
            bench_row("device", sprintf ("solve, n = %d, %d right-hand sides", setting(1:2)), ...
                      {@solve_job, sizes(1), sizes(2), "double", "lower"}, "extra_memory", 0.1, ...
                      "peer", sprintf ("trsm %d %d double", sizes), "speedup", setting(3))];
  endfor
  for k = [1, 8192]
    name = sprintf ("first solve, n = 8192, %d right-hand sides", k);
    unwarned = [name ", warnings off"];
    rows = [rows, bench_row("device", unwarned, {@first_solve_job, n, scaled(k), "off"}), ...
            bench_row("device", name, {@first_solve_job, n, scaled(k), "on"}, ...
                      "within", {1.06, unwarned}, "or_longer_by", 0.6e-3)];
  endfor
  ## The vendor takes as long for all of these as for 16 columns.
  for k = [2, 32, 64]
    rows = [rows, bench_row("device", sprintf ("solve, n = 8192, %d right-hand sides against 16", k), ...
                            {@solve_job, n, k, "double", "lower"}, "speedup", 8, ...
                            "peer", sprintf ("trsm %d %d double", n, scaled (16)))];
  endfor
  for type = {"single", "complex"}
    rows = [rows, bench_row("device", ["solve, " type{1}], {@solve_job, n, n, type{1}, "lower"}, ...
                            "peer", sprintf ("trsm %d %d %s", n, n, type{1}), "speedup", 1.1)];
  endfor
  for words = {{"upper"}, {"lower", "transpose"}, {"lower", "right"}, ...
               {"upper", "right", "transpose"}}
    rows = [rows, bench_row("device", ["solve, " strjoin(words{1}, " ")], ...
                            {@solve_job, n, n, "double", words{1}{:}}, "within", {1.15, base})];
  endfor
  rows = [rows, bench_row("device", "solve, n = 8191", ...
                          {@solve_job, n - 1, n - 1, "double", "lower"}, "within", {1.15, base})];

endfunction

function rows = host_rows (scaled)

  job = @host_job;
  transfers = "transfers of a product or solve, n = 8192";
  row = @(group, name, n, speedup, varargin) ...
    bench_row (group, sprintf ("%s, n = %d", name, n), {job, scaled(n), varargin{:}}, ...
               "speedup", speedup, "within", merge (strcmp (group, "host"), {1.1, transfers}, []));
  rows = [bench_row("host", transfers, {@transfer_job, scaled(8192)}), ...
          row("host", "gputrmm, lower x full", 8192, 10, @gputrmm, @mtimes, @(B) B), ...
          row("host", "gputrsm", 8192, 10, @gputrsm, @mldivide, @(B) B), ...
          row("cpu", "product, lower x full", 3000, 1.6, @gputrmm, @mtimes, @(B) B), ...
          row("cpu", "product, lower x lower", 3000, 3.5, @gputrmm, @mtimes, @tril), ...
          row("cpu", "solve", 3000, 0.95, @gputrsm, @mldivide, @(B) B), ...
          bench_row("cpu", "x' * A, n = 3000", {@row_job, scaled(3000)}, "speedup", 1 / 1.1)];

endfunction

## Both of its triangles are well conditioned, and no term of them is negligible.
function A = dominant (A)

  A = A / sqrt (rows (A)) + eye (rows (A));

endfunction

function job = product_job (form, n, type)

  A = bench_device (n, n, type);
  [A, B] = form (tril (A), triu (A), bench_device (n, n, type, 1)){:};
  x = bench_random (n, 1, 2);
  job.run = @() gputrmm (A, B);
  job.check = @(C) bench_close (C * x, A * (B * x));

endfunction

function job = shape_job (shape, m, k, n)

  [A, B, x] = deal (shape (bench_device (m, k)), bench_device (k, n, "double", 1), bench_random (n, 1, 2));
  job.run = @() A * B;
  job.check = @(C) bench_close (C * x, A * (B * x));

endfunction

function job = gram_job (m, n)

  [A, x] = deal (bench_device (m, n), bench_random (n, 1, 2));
  job.run = @() A' * A;
  job.check = @(C) bench_close (C * x, A' * (A * x));

endfunction

function job = thin_job (n, row_first)

  operands = {tril(bench_device (n, n)), bench_device(n, 1, "double", 1)};
  if (row_first)
    operands = {operands{2}', operands{1}};
  endif
  [A, B] = operands{:};
  job.run = @() A * B;
  job.check = @(y) bench_close (y, gather (A) * gather (B));
  job.bytes = 8 * (n * (n + 1) / 2 + 2 * n);

endfunction

function job = solve_job (n, columns, type, varargin)

  A = dominant (bench_device (n, n, type));
  B = bench_device (n, columns, type, 1);
  x = bench_random (columns, 1, 2);
  T = feval (merge (strcmp (varargin{1}, "lower"), "tril", "triu"), A);
  if (any (strcmp (varargin, "transpose")))
    T = T.';
  endif
  job.run = @() gputrsm (A, B, varargin{:});
  if (any (strcmp (varargin, "right")))
    job.check = @(X) bench_close (X * (T * x), B * x);
  else
    job.check = @(X) bench_close (T * (X * x), B * x);
  endif

endfunction

function job = first_solve_job (n, columns, warnings)

  A = dominant (bench_device (n, n));
  B = bench_device (n, columns, "double", 1);
  x = bench_random (columns, 1, 2);
  job.run = @() solve_afresh (A(:), B, warnings);
  job.check = @(X) bench_close (tril (A) * (X * x), B * x);

endfunction

## Reshaping copies no entries, but gives an array about which nothing is known.
function X = solve_afresh (entries, B, warnings)

  warning (warnings, "Octave:singular-matrix", "local");
  warning (warnings, "Octave:nearly-singular-matrix", "local");
  X = gputrsm (reshape (entries, rows (B), []), B, "lower");

endfunction

function job = cholesky_job (n)

  A = bench_device (n, n);
  A = A + A' + n * eye (n);
  x = bench_random (n, 1, 2);
  job.run = @() chol (A, "lower");
  job.check = @(L) bench_close (L * (L' * x), A * x);

endfunction

function job = transfer_job (n)

  [L, B] = deal (bench_random (n, n), bench_random (n, n, 1));
  job.run = @() gather ({gpuArray(L), gpuArray(B)}{2});
  job.check = @(X) isequal (X, B);

endfunction

function job = host_job (n, ours, builtin, shape_of_B)

  L = tril (dominant (bench_random (n, n)));
  B = shape_of_B (bench_random (n, n, 1));
  job.run = @() ours (L, B);
  job.octave = @() builtin (L, B);

endfunction

function job = row_job (n)

  [x, A] = deal (bench_random (n, 1), bench_random (n, n, 1));
  [y, G] = deal (gpuArray (x), gpuArray (A));
  job.run = @() y' * G;
  job.octave = @() x' * A;

endfunction
