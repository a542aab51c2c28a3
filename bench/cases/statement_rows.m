## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} statement_rows (@var{small})
## Element-wise statements, beside the same under @code{jax.jit}.  In single and
## in complex each may take a quarter longer for each byte than in double.
## @end deftypefn

function rows = statement_rows (small)

  h = 0.1;
  ## The speed-ups at 4096^2 and at 256^2, and whether the result has the operands' type.
  statements = {
    "gaussian", @(a, b) exp (-0.5 * (a - b) .^ 2) .* a + 2,                 0.9,  1.2, true;
    "runge_kutta", @(a, b, c, d, e) a + h / 6 * (b + 2 * c + 2 * d + e),    0.9,  1.2, true;
    "radius", @(a, b, c) sqrt (a .^ 2 + b .^ 2 + c .^ 2),                   0.85, [],  true;
    "weighted_sum", @(a, b, c) sum ((a - b) .^ 2 .* c),                     0.8,  [],  true;
    "matern", @(x) (1 + 3 * abs (x - x')) .* exp (-3 * abs (x - x')),       0.5,  [],  false;
    "stencil", @(a) (a(1:end-2,2:end-1) + a(3:end,2:end-1) + a(2:end-1,1:end-2) ...
                     + a(2:end-1,3:end) - 4 * a(2:end-1,2:end-1)),          0.7,  0.6, true};
  rows = [];
  for each = statements'
    [name, f, large_speedup, small_speedup, keeps_type] = each{:};
    title = @(n) sprintf ("statement %s, %d^2", name, n);
    job = @(n, type) {@statement_job, f, merge(small, 8, n), type, strcmp(name, "matern")};
    row = @(n, speedup) bench_row ("device", title (n), job (n, "double"), "speedup", speedup,
                                   "peer", sprintf ("statement %s %d", name, merge (small, 8, n)));
    rows = [rows, row(4096, large_speedup)];
    for type = {"single", "complex"; 0.5, 1 + keeps_type}
      rows = [rows, bench_row("device", [title(4096) ", " type{1}], job (4096, type{1}),
                              "within", {1.25 * type{2}, title(4096)})];
    endfor
    if (! isempty (small_speedup))
      rows = [rows, row(256, small_speedup)];
    endif
  endfor

endfunction

function job = statement_job (f, n, type, of_column)

  x = arrayfun (@(seed) bench_device (n, merge (of_column, 1, n), type, seed), 1:nargin (f),
                "UniformOutput", false);
  job.run = @() f (x{:});
  job.check = @(y) bench_close (y, f (cellfun (@gather, x, "UniformOutput", false){:}));

endfunction
