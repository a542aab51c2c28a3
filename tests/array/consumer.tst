## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Single and logical data on a card whose FP64 units are slow, and go unused.

%!testif ; canUseGPU () # sums are rounded once, also where they cancel or have an offset
%! with_consumer_tuning ({
%!   "x = single (randn (6000, 2)); z = complex (x, flipud (x));"
%!   "for v = {[x(:); 1e-2; -x(:)], 1e6 + x, x .* 10 .^ (2 * x), 1e3 + z, z(1:99,:).'}"
%!   "  for f = {@sum, @mean, @sumsq, @var, @std, @vecnorm, @(v) dot(v, v), @(v) sum(2 * v)}"
%!   "    assert_as_in_double (f{1}, 0.75, v{1});"
%!   "  endfor"
%!   "endfor"
%!   "assert_as_in_double (@cumsum, 0.75, 1 + z / 3);"
%!   "assert_as_in_double (@cumprod, 0.75, 1 + z / 1e3);"
%!   "assert_as_in_double (@prod, 0.75, [1e30; 1e30; 3e30; 1e-30; 1e-30; 1e-30]);"
%!   "for scale = [1e-42, 1e-30, 1e-14, 3e13, 1e35]"
%!   "  assert_as_in_double (@(v) norm (v, 'fro'), 0.75, scale * z);"
%!   "endfor"});

%!testif ; canUseGPU () # Inf, NaN and -0 pass through sums
%! with_consumer_tuning ({
%!   "x = single ([1, Inf, Inf, NaN, 3e38, -0; 2, 1, -Inf, 1, 3e38, -0]);"
%!   "for f = {@sum, @cumsum, @prod, @max, @cummin, @any, @(v) 1 ./ cumsum(v)}"
%!   "  assert_same (f{1} (gpuArray (x)), f{1} (x));"
%!   "endfor"});

%!testif ; canUseGPU () # a running sum of graded positive entries never decreases
%! with_consumer_tuning ({
%!   "for x = {10 .^ (-16 * rand(40000, 1)), 2 .^ -randi(52, 4000, 9)}"
%!   "  assert (all (diff (gather (cumsum (gpuArray (single (x{1})))))(:) >= 0));"
%!   "endfor"});

%!testif ; canUseGPU () # masks are counted exactly
%! with_consumer_tuning ({
%!   "mask = rand (3001, 3) < 0.7; G = gpuArray (mask);"
%!   "for f = {@sum, @mean, @cumsum, @nnz, @all, @max, @(m) sum(! m, 2)}"
%!   "  assert (gather (f{1} (G)), f{1} (mask));"
%!   "endfor"
%!   "assert (gather (sum (gpuArray (true (2^24 + 1, 1)))), 2^24 + 1);"});

%!testif ; canUseGPU () # functions keep their accuracy from underflow to overflow
%! with_consumer_tuning ({
%!   "x = [randn(300, 1); 10 .^ (-44:38)'; -10 .^ (-44:38)'];"
%!   "near = [x(1:300), flipud(x(1:300))] * [1; i];"
%!   "far = (x(301:end) + i * x(301:9:end)')(:);"
%!   "for f = {@atan, @asinh, @expm1, @erf, @erfc, @cbrt, @(x) abs(x) .^ 1.5, @(x) log10(abs (x))}"
%!   "  assert_as_in_double (f{1}, 8, x);"
%!   "endfor"
%!   "for f = {@abs, @arg, @sqrt, @log, @(z) z ./ flipud(z)}"
%!   "  assert_as_in_double (f{1}, 4, [near; far]);"
%!   "endfor"
%!   "for f = {@exp, @sin, @cosh, @tanh, @asin, @acos, @atanh, @asinh, @log1p, @(z) z .^ 1.5}"
%!   "  assert_as_in_double (f{1}, 12, near);"
%!   "endfor"
%!   "assert_as_in_double (@erf, 24, near);"
%!   "assert_as_in_double (@log, 2, exp (i * x(1:300) * 1e-3) * 1.0001);"});

%!testif ; canUseGPU () # results that scripts rely on are exact
%! with_consumer_tuning ({
%!   "n = (1:200)'; z = gpuArray (single (complex (randn (200, 1), n)));"
%!   "assert_as_in_double (@(n) n .^ 1.5, 0, n .^ 2);"
%!   "assert_as_in_double (@(n) 3 .^ n, 0, 1:15);"
%!   "assert_as_in_double (@gamma, 0, 1:14);"
%!   "assert_as_in_double (@abs, 0, complex (n .^ 2 - 1, 2 * n));"
%!   "assert (gather (z ./ z), ones (200, 1, 'single'));"});

%!testif ; canUseGPU ()
%! output = run_child ("gpuArray (1);", "GPULINALG_BACKEND= GPULINALG_TUNING=gaming");
%! assert (strfind (output, 'GPULINALG_TUNING must be "consumer" or "datacenter", not "gaming"'));
