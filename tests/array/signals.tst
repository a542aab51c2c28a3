## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Filters, interpolation, and Octave's other files for signals.

%!function assert_close (f, varargin)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  count = 1 + strncmp (func2str (f), "filter", 6);
%!  [expected{1:count}] = f (varargin{:});
%!  arrays = find (cellfun (@(x) ! ischar (x) && numel (x) > 1, varargin));
%!  for moved = {arrays, arrays(end)}
%!    args = varargin;
%!    args(moved{1}) = cellfun (@gpuArray, args(moved{1}), "UniformOutput", false);
%!    [observed{1:count}] = f (args{:});
%!    assert_same (observed, expected, [1e-12, 1e-4], "gpuArray");
%!    assert (gather (isna (observed{1})), isna (expected{1}));
%!  endfor
%!endfunction

%!test # finite and recursive, of every type, along every dimension, with states
%! randn ("state", 1);
%! X = randn (20, 3, 18);
%! for design = {{1:4, 1}, {[1, 2], [2, -1, 0.5]}, {3, 2}, {0.1, [1; -0.9]}, {[1, 1i], [1, 0.5]}, ...
%!               {1, [1, 0.5i]}, {single([1, 2]), [1, 0.5]}, {randn(1, 150), [1, 0.1]}}
%!   [b, a] = design{1}{:};
%!   order = max (numel (b), numel (a)) - 1;
%!   for x = {X, X(:, 1), X(1, :), single(X), X(:, :, 1) * 1i, int8(9 * X(:, 1)), X(:, 1) > 0}
%!     assert_close (@filter, b, a, x{1});
%!   endfor
%!   assert_close (@filter, b, a, X, [], 3);
%!   assert_close (@filter, b, a, X, randn (order, 20, 18), 2);
%!   assert_close (@filter, b, a, X(1, :), randn (1, order));
%! endfor
%!error <first element of A must be nonzero|A\(1\)> filter (1, [0, 1], gpuArray (1:3))
%!error <first dimension of SI> filter ([1, 1], 1, gpuArray (1:3), [1, 2])

%!test # long lines are cut into pieces
%! randn ("state", 2);
%! x = randn (9001, 2);
%! for design = {{randn(1, 40), 1}, {[1, 2, 1], [1, -1.2, 0.5]}, {1, [1, -1]}, {1, [1, -0.9999i]}}
%!   order = max (cellfun ("numel", design{1})) - 1;
%!   assert_close (@filter, design{1}{:}, x, randn (order, 2));
%!   assert_close (@filter, design{1}{:}, x(:, 1)');
%! endfor
%! x(5000) = NaN;
%! assert_close (@filter, 1:3, 1, x);
%! assert_close (@filter, 1, [1, -0.01], x);

%!test # filters that magnify rounding errors lose no more digits than in Octave
%! randn ("state", 3);
%! x = 100 + randn (20000, 1);
%! for poles = {0.99 * ones(1, 6), [1, 1], 0.999 * exp(0.003i * [-2, -1, 1, 2]), 1.001}
%!   a = real (poly (poles{1}));
%!   y = gather (filter (1, a, gpuArray (x)));
%!   noise = norm (filter (1, a, 3 * x) / 3 - filter (1, a, x), Inf);
%!   assert (norm (y - filter (1, a, x), Inf) <= 100 * noise);
%! endfor

%!test # interp1
%! rand ("state", 1);
%! x = cumsum (rand (9, 1));
%! q = [x', x(1) - 1, x(end) + 1, NaN, Inf, 5 * rand(1, 11)];
%! for y = {sin(x), exp(1i * x'), single(x .^ 2), [x, -x], rand(9, 2, 2)}
%!   for options = {{}, {"nearest"}, {"Linear", "extrap"}, {"linear", 0}, {"nearest", "extrap"}, {"previous"}}
%!     finite = merge (any (strcmp (options{1}, "extrap")), {q(isfinite (q))}, {q}){1};
%!     assert_close (@interp1, x, y{1}, finite, options{1}{:});
%!     assert_close (@interp1, flipud (x), y{1}, finite', options{1}{:});
%!   endfor
%!   assert_close (@interp1, y{1}, q);
%! endfor
%! assert_close (@interp1, x, sin (x), reshape (q, 2, 3, 4));
%! assert_close (@interp1, x([3, 1, 2]), [5, 7, 6], q);
%! assert_close (@interp1, [0, 1, 1, 2], [0, 1, 3, 4], [0.5, 1, 1.5]);
%! assert_close (@interp1, 1e9 + x, 1e12 + x, 1e9 + q);
%! assert_close (@interp1, 1:2, [3, 4], single (q));

%!test # other methods fall back
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert_same (interp1 (gpuArray (1:4), [1, 4, 2, 8], 2.5, "spline"), interp1 (1:4, [1, 4, 2, 8], 2.5, "spline"));

%!test # interp2, interp3 and interpn
%! rand ("state", 1);
%! [x, y, z] = deal (cumsum (rand (1, 4)), cumsum (rand (1, 5)), [0, 1, 3]);
%! V = rand (4, 5, 3);
%! q = {3 * rand(3, 4), 3 * rand(3, 4), 3 * rand(3, 4)};
%! for options = {{}, {"nearest"}, {"linear", -1}}
%!   for W = {V, V + 1i * V .^ 2, single(V)}
%!     assert_close (@interp2, y, x, W{1}(:, :, 1), q{1:2}, options{1}{:});
%!     assert_close (@interp2, W{1}(:, :, 1), q{1}(1, :), q{2}(:, 1), options{1}{:});
%!     assert_close (@interp2, W{1}(:, :, 1), options{1}{:});
%!     assert_close (@interp3, y, x, z, W{1}, q{:}, options{1}{:});
%!     assert_close (@interp3, W{1}, q{:}, options{1}{:});
%!     assert_close (@interpn, x, y, z, W{1}, q{:}, options{1}{:});
%!     assert_close (@interpn, W{1}, 2, options{1}{:});
%!   endfor
%!   assert_close (@interpn, nthargout (1:3, @ndgrid, x, y, z){:}, V, x, y, z, options{1}{:});
%! endfor
%! V(2, 2, 2) = NaN;
%! assert_close (@interpn, V, 1:3, 1:3, 1:3);

%!test # ppval
%! for pp = {spline(1:5, [1, 4, 2, 8, 5]), spline(1:4, magic (4))}
%!   assert_close (@(q) ppval (pp{1}, q), [0, 1.5; 3, 7]);
%! endfor

%!test # Octave's own files
%! rand ("state", 1);
%! A = rand (6, 5);
%! for f = {@gradient, @(A) gradient (A, 0.5, 2), @(A) gradient (A(:, 1)), @del2, @corrcoef, @sinc, ...
%!          @(A) nthroot (A - 0.5, 3), @pow2, @(A) pow2 (A, 3), @(A) pow2 (1e-300, 1500 * A), @rescale, @(A) erfcx (200 * A - 5), ...
%!          @(A) polyfit (A(:, 1), A(:, 2)', 2), ...
%!          @(A) convn (reshape (A, 3, 5, 2), reshape (1:8, 2, 2, 2)), ...
%!          @(A) convn (A, reshape (1:8, 2, 2, 2), "same"), ...
%!          @(A) convn (reshape (A, 3, 2, 5), ones (2, 1, 3), "valid")}
%!   assert_close (f{1}, A);
%! endfor
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert (gather (normest (gpuArray (A))), norm (A), 1e-5);
%! assert (gather (normest (gpuArray (sparse (A)))), norm (A), 1e-5);

%!testif ; has_vendor_fft ()
%! rand ("state", 1);
%! assert_close (@(A) fftconv (A(:, 1), A(:, 2)), rand (6, 2));
