## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} overhead_rows (@var{small})
## The cost of a call on tiny operands, in a loop with one synchronisation after it.
## @end deftypefn

function rows = overhead_rows (small)

  calls = merge (small, 3, 1000);
  job = @loop_job;
  row = @(group, loop, label, limit, varargin) ...
    bench_row (group, label, {job, group, loop, calls, varargin{:}}, "limit", limit);
  [product, solve] = deal ("a call of L * B, 16x16", "a call of L \\ B, 16x16");
  near = @(operator, loop, label) bench_row ("device", label, {job, "device", loop, calls}, ...
                                             "within", {1, operator}, "or_longer_by", 8e-6);
  rows = [row("device", @products, product, 20e-6), ...
          row("device", @solves, solve, 20e-6), ...
          near(product, @krons, "a call of gpukron, 16x16"), ...
          near(product, @trmms, "a call of gputrmm, 16x16"), ...
          near(solve, @trsms, "a call of gputrsm, 16x16"), ...
          near(product, @orderings, "a call of gpuperm, 16x16"), ...
          row("device", @orderings, "a call of gpuperm, 16x16, host p", 40e-6, @(p) p), ...
          row("cpu", @krons, "a call of gpukron, 4x4", 40e-6), ...
          row("cpu", @trmms, "a call of gputrmm, 4x4", 40e-6), ...
          row("cpu", @trsms, "a call of gputrsm, 4x4", 40e-6)];

endfunction

function job = loop_job (group, loop, calls, place_second = @gpuArray)

  n = merge (strcmp (group, "device"), 16, 4);
  L = tril (bench_random (n, n)) + n * eye (n);
  B = bench_random (n, n, 1);
  switch (func2str (loop))
    case {"products", "trmms"}
      expected = L * B;
    case {"solves", "trsms"}
      expected = L \ B;
    case "krons"
      expected = kron (L, B);
    case "orderings"
      B = circshift (1:n, 1);
      expected = L(B, B);
  endswitch
  if (strcmp (group, "device"))
    [L, B] = deal (gpuArray (L), place_second (B));
  endif
  job.run = @() loop (L, B, calls);
  job.check = @(X) bench_close (X, expected);
  job.calls = calls;

endfunction

## The loops are written out, since calling a handle would cost as much as the call.

function X = products (L, B, calls)
  for k = 1:calls
    X = L * B;
  endfor
endfunction

function X = solves (L, B, calls)
  for k = 1:calls
    X = L \ B;
  endfor
endfunction

function X = krons (L, B, calls)
  for k = 1:calls
    X = gpukron (L, B);
  endfor
endfunction

function X = trmms (L, B, calls)
  for k = 1:calls
    X = gputrmm (L, B);
  endfor
endfunction

function X = trsms (L, B, calls)
  for k = 1:calls
    X = gputrsm (L, B);
  endfor
endfunction

function X = orderings (L, p, calls)
  for k = 1:calls
    X = gpuperm (L, p);
  endfor
endfunction
