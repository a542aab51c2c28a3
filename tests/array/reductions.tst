## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Reductions and norms.

%!function both = with_positions (extreme, varargin)
%!  [values, positions] = extreme (varargin{:});
%!  both = vertcat (values(:), positions(:));
%!endfunction

%!function functions = along (dim)
%!  functions = {@(x) sum (x, dim), @(x) sumsq (x, dim), @(x) mean (x, dim), ...
%!               @(x) any (x, dim), @(x) all (x, dim), @(x) max (x, [], dim), ...
%!               @(x) min (x, [], dim), @(x) with_positions (@max, x, [], dim), ...
%!               @(x) with_positions (@min, x, [], dim)};
%!endfunction

%!shared plain, arrays, norms
%! plain = {@sum, @sumsq, @mean, @any, @all, @max, @min, @nnz};
%! norms = {@(x) norm (x, 1), @(x) norm (x, Inf), @(x) norm (x, "inf"), @(x) norm (x, "Fro")};
%! A = [3, -4, 0, 5; 5, 5, -5, 0; 1, 5, -5, 2];
%! Z = [3+4i, -5, 0, 5; 5i, 4-3i, 1i, 0; -3-4i, 5, -1i, 2];
%! arrays = {A, single(A), Z, single(Z), A > 0, {A, @transpose}, {Z, @ctranspose}, ...
%!           {1i * A, @(x) x * 1i}, A(1,:), Z(:,2), 7, reshape(A, 2, 1, 3, 2), ...
%!           reshape(A, 1, 1, 12), diag([1, -2, 0]), eye(3)([2, 3, 1], :), ...
%!           [NaN, 1, NaN; NaN, NaN, 0; NaN, -Inf, Inf], [NaN, 1i; 2, NaN], ...
%!           [NaN(2, 1), ones(2, 9)], [-Inf, -Inf; Inf, Inf], NaN};

%!testif ; canUseGPU ()
%! assert_on_device (plain, arrays([1:16, 18:end]), 1);
%! ## Octave 11 takes the mean of complex numbers and NaN for 0.
%! assert_on_device ([plain([1:2, 4:end]), along(1)([1:2, 4:end]), along(2)([1:2, 4:end])],
%!                   arrays(17), 1);
%! assert_same (mean (gpuArray (arrays{17})), sum (arrays{17}) / 2);
%!testif ; canUseGPU ()
%! assert_on_device ([along(1), along(2)], arrays([1:16, 18:end]), 1);
%!testif ; canUseGPU ()
%! assert_on_device (along (3), arrays(12:13), 1);
%!testif ; canUseGPU ()
%! assert_on_device (along (5)([1:2, 4:end]), arrays, 1);
%!testif ; canUseGPU ()
%! assert_on_device (norms, arrays, 2, "only valid for 2-D|wrong type argument 'bool|numeric");
%!testif ; canUseGPU ()
%! assert_on_device ({@trace},
%!                   [arrays([11, 14:17]), ...
%!                    {magic(4), true(2), true, {[1i, 2; 3, 4], @ctranspose}}]);
%!testif ; canUseGPU ()
%! empties = {[], zeros(0, 3), zeros(3, 0), zeros(1, 0), false(0, 1), zeros(2, 0, 3, "single")};
%! assert_on_device ([plain, along(1), along(2), norms, {@norm, @trace, @(x) dot (x, x)}], empties,
%!                   "only valid .* 2-D|wrong type argument 'bool|must be (a )?numeric");

## Products.  Those of powers of two are exact, in whatever order.
%!testif ; canUseGPU ()
%! assert_on_device ({@prod, @(x) prod (x, 2), @(x) prod (x, 3)}, [arrays([1:16, 18:20]), {[], ones(0, 3)}], 1);
%! rand ("state", 3);
%! X = 2 .^ randi ([-3, 3], 9001, 3) .* (1 - 2 * (rand (9001, 3) < 0.5));
%! assert_on_device ({@prod, @(x) prod (x, 2)}, {X, X', 1i * X});
%! assert_on_device ({@prod}, {repmat(2 .^ [700, -700], 1, 3000), 1:171, 2 .^ [-600, -470], ...
%!                             [0, Inf], single(1:40), [2^-1070, 2^1000], [1i * 2^900, 2^-1000, 3]});
%! assert_same (prod (gpuArray (2 .^ [900, 900, -800])), 2 ^ 1000);
%!testif ; canUseGPU () # imaginary factors are kept in range too
%! assert_on_device ({@prod}, {repmat(1i * 2 .^ [700, -700], 1, 3000)});

## Dot products
%!testif ; canUseGPU ()
%! assert_on_device ({@dot, @(x, y) dot (x, y, 2)}, arrays(1:5), arrays(1:5),
%!                   "must be numeric");
%! assert_on_device ({@dot}, arrays(6:7), {arrays{1}', arrays{7}});
%! vectors = {[1, 2i, 3], [4; 5; 6], {[1i, 2, 3], @ctranspose}, [1, 2]};
%! assert_on_device ({@dot}, vectors, vectors, "must match");
%! assert_on_device ({@(x) dot (x, x, 3), @(x) dot (x, x)}, arrays(12:13));

## The norm neither overflows nor underflows
%!testif ; canUseGPU ()
%! vectors = {[3, 4], [3e200; 4e200], [3e-200, 4e-200], [3e-320, 4e-320], [1e300, 1, 1e-300], ...
%!            [1e135, 1e136], [1e-135, 1e-136], [realmax, realmax], [0, 0], [Inf, 1], ...
%!            [Inf, NaN], [NaN, 1e300], [NaN, 1e-300], ...
%!            single([3e30, 4e30i]), single([3e-30, 4e-30])};
%! assert_on_device ([{@norm, @(x) norm (x, 2)}, norms], vectors, 2);

## Sizes around each way of sharing lines among threads.  Small integers sum exactly.
%!testif ; canUseGPU ()
%! rand ("state", 1);
%! for dims = {[1, 5000], [20000, 1], [3, 2500], [2500, 3], [33, 65], [70, 140], [257, 9], ...
%!             [5, 300, 3], [4097, 2, 2]}
%!   X = randi (199, dims{1}) - 100;
%!   for dim = 1:numel (dims{1})
%!     assert_on_device (along (dim)([1, 8]), {X});
%!   endfor
%! endfor
%! Z = complex (randi (9, 9000, 2), randi (9, 9000, 2) - 5);
%! assert_on_device ([along(1), norms], {Z, {Z.', @ctranspose}}, 1000);

## Sums have the same bits on every run
%!testif ; canUseGPU ()
%! randn ("state", 2);
%! G = gpuArray (randn (20000, 1));
%! assert (gather ([sum(G), norm(G), dot(G, G)]), gather ([sum(G), norm(G), dot(G, G)]));
%! assert (isreal (dot (complex (G, G / 3), complex (G, G / 3))));

## Other forms give Octave's answer from the host
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = gpuArray (magic (3));
%! assert_same (mean (G > 4, 3), mean (magic (3) > 4, 3));
%! assert_same (norm (G), norm (magic (3)));
%! assert_same (norm (G(:), 3), norm (magic (3)(:), 3));
%! assert_same (sum (single (G), "double"), [15, 15, 15]);

%!error <sum: invalid dimension> sum (gpuArray ([1, 2]), -1)
%!error <(in|a )valid dimension> max (gpuArray ([1, 2]), [], 0)

## Lines long enough for the plain sum's own loop, with entries left over.
%!testif ; canUseGPU ()
%! A = reshape (mod ((1:9003 * 3) .^ 2, 17), [], 3);
%! assert_on_device ({@(X) sum (X, 1), @(X) sum (X, 2), @(X) sum (X(:))},
%!                   {A, A', single(A), single(A')});
