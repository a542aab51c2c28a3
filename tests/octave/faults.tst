## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Where some version of Octave is wrong, a gpuArray gets the right answer on
## every back end.  So no expected value here comes from the faulty call.

%!function A = assigned (A, X, varargin)
%!  A(varargin{:}) = X;
%!endfunction

%!function A = without (A, varargin)
%!  A(varargin{:}) = [];
%!endfunction

## By the definition, for each slice along DIM.
%!function [counts, bins] = binned (x, edges, dim)
%!  bins = zeros (size (x));
%!  for k = 1:numel (edges)
%!    bins(x >= edges(k) & x <= edges(end)) = k;
%!  endfor
%!  counts = arrayfun (@(k) sum (bins == k, dim), 1:numel (edges), "UniformOutput", false);
%!  counts = cat (dim, counts{:});
%!endfunction

## Sparse subscripts

%!test # deleting from a row
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for x = {1:5, [1i, 0, 3, 0, 5], logical([1, 0, 1, 1, 1])}
%!   for at = {1, 3, 5, 2:3, 1:5, 4:-1:3, [4, 2], logical([0, 1, 1, 0, 0]), []}
%!     for G = stored_forms (sparse (x{1}))
%!       assert_same (without (G{1}, at{1}), sparse (without (x{1}, at{1})));
%!     endfor
%!   endfor
%! endfor
%!test
%! G = gpuArray (sparse (1:5));
%! fail ("G(7) = []", "out of bound");
%! assert_same (G, sparse (1:5));

%!test # assigning through a range that counts down
%! warning ("error", "gpulinalg:host-fallback", "local");
%! A = [1, 0, 3; 0, 5, 6; 7, 8, 0];
%! cases = {A(1,:), [2, 9], {2:-1:1}
%!          A(:,1), [2; 0; 4], {3:-1:1}
%!          A(1,:), [2, 9], {6:-1:5}
%!          A, 1:9, {9:-1:1}
%!          A, magic(3), {3:-1:1, ":"}
%!          A, magic(3)(:,1:2), {":", 3:-1:2}
%!          A, 0, {3:-1:2, 2:-1:1}
%!          A, 4i, {2, 3:-1:1}};
%! for row = cases'
%!   [target, X, at] = row{:};
%!   assert_same (assigned (gpuArray (sparse (target)), X, at{:}), sparse (assigned (target, X, at{:})));
%! endfor

%!test # finding more than there are
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for A = {[0, 5, 6], [0; 2i], [0, 0; 3, 4]}
%!   G = gpuArray (sparse (A{1}));
%!   for last = {{3}, {9, "first"}, {9, "last"}}
%!     assert_same (find (G, last{1}{:}), find (A{1}));
%!     assert_same (all_outputs (3, @find, G, last{1}{:}), all_outputs (3, @find, A{1}));
%!   endfor
%!   [~, j] = find (G, 9);
%!   assert_same (j, nthargout (2, @find, A{1}));
%! endfor

## Array functions

%!test # histc along a dimension of 1, and with few edges in an N-d array
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for sz = {[1, 4], [4, 1], [1, 1, 3], [2, 3, 2], [2, 2, 2, 2]}
%!   x = reshape (mod ((1:prod (sz{1})) .^ 2, 7), sz{1});
%!   for edges = {0:4, [1, 4], 2}
%!     for dim = 1:ndims (x)
%!       assert_same (all_outputs (2, @histc, gpuArray (x), edges{1}, dim),
%!                    all_outputs (2, @binned, x, edges{1}, dim));
%!     endfor
%!     assert_same (histc (gpuArray (x), edges{1}), binned (x, edges{1}, find (sz{1} > 1, 1)));
%!   endfor
%! endfor
%!test # unsorted edges take a GPU's fallback
%! guard = silence_warnings ();
%! assert_same (histc (gpuArray ([1, 2, 4]), [4, 2, 1, 3], 1), binned ([1, 2, 4], 1:4, 1));
%!error <DIM must be> histc (gpuArray ([1, 2]), 1:4, 0)

%!test # norms of negative order
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_same (norm (gpuArray (1:5), -1), 60 / 137, 4 * eps);
%! assert_same (norm (gpuArray (single ([3i; 4])), -2), single (2.4), 4 * eps ("single"));
%! assert_same (norm (gpuArray ([3e-200, 4e-200]), -2), 2.4e-200, 4 * eps);
%! assert_same (norm (gpuArray ([3e200, 4e200, Inf]), -2), 2.4e200, 4 * eps);
%! assert_same (norm (gpuArray ([1, 0]), -1), 0);
%! assert_same (norm (gpuArray ([1, NaN]), -1), NaN);
%! assert_same (norm (gpuArray ([1, 1; 3, 6]), -1, "rows"), [1/2; 2], 4 * eps);
%! assert_same (norm (gpuArray ([1, 1; 3, 6]), -1, "columns"), [3/4, 6/7], 4 * eps);
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert_same (norm (gpuArray (sparse ([3, 4])), -2), 2.4, 4 * eps);
%!error <p must be> norm (gpuArray (magic (3)), -1)

%!test # separable convolutions with complex vectors
%! warning ("error", "gpulinalg:host-fallback", "local");
%! M = magic (4);
%! for vectors = {[1i, 2], [1, 2], single([1; 2i]); [1, 3, 2], [1; 3i], [2i, 1]}
%!   [u, v] = vectors{:};
%!   for shape = {{}, {"same"}, {"valid"}}
%!     assert_same (conv2 (u, v, gpuArray (M), shape{1}{:}), conv2 (M, u(:) * v(:).', shape{1}{:}));
%!   endfor
%! endfor

%!test # the tails of the inverse error functions
%! warning ("error", "gpulinalg:host-fallback", "local");
%! r = [2, 3.5, 6, 15, 26];
%! assert (gather (erfcinv (gpuArray (erfc (r)))), r, -16 * eps);
%! assert (gather (erfcinv (gpuArray (erfc (26.6)))), 26.6, -1e-9);  # subnormal
%! tails = 2 .^ [-10, -30, -50];
%! assert (erfc (gather (erfinv (gpuArray (1 - tails)))), tails, -2e-13);
%! assert (erfc (-gather (erfinv (gpuArray (tails - 1)))), tails, -2e-13);
%! assert (gather (erfcinv (gpuArray (2 - tails(2)))), -gather (erfcinv (gpuArray (tails(2)))), -1e-11);
%! assert_same (erfinv (gpuArray ([-1, 0, 1, 2, NaN])), [-Inf, 0, Inf, NaN, NaN]);
%! assert_same (erfcinv (gpuArray ([-1, 0, 1, 2, 3])), [NaN, Inf, 0, -Inf, NaN]);
%! S = erfinv (gpuArray (sparse (2, 3, 1 - tails(2), 1e5, 1e5)));
%! assert (erfc (gather (nonzeros (S))), tails(2), -2e-13);

%!test # several dimensions at once
%! warning ("error", "gpulinalg:host-fallback", "local");
%! X = reshape (mod ((1:24) .^ 2, 7) - 1, 2, 3, 4);
%! largest = @(x, dim) max (x, [], dim);
%! least = @(x, dim) min (x, [], dim);
%! for f = {@sum, @prod, @any, @all, largest, least}
%!   for dims = [1, 3, 2; 3, 2, 5]
%!     assert_same (f{1} (gpuArray (X), dims'), f{1} (f{1} (X, dims(1)), dims(2)));
%!   endfor
%! endfor
%! assert_same (sumsq (gpuArray (X), [1, 3]), sum (sumsq (X, 1), 3));
%! assert_same (range (gpuArray (X), [1, 2]), largest (largest (X, 1), 2) - least (least (X, 1), 2));
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert_same (sum (gpuArray (sparse (magic (3))), [1, 2]), sparse (45));
%! assert_same (sum (gpuArray (zeros (0, 3)), [1, 2]), 0);

%!test # the one output of ilu keeps small pivots
%! warning ("off", "gpulinalg:host-fallback", "local");
%! A = 1e-20 * gallery ("tridiag", 6);
%! for type = {"nofill", "crout", "ilutp"}
%!   [L, U] = ilu (A, struct ("type", type));
%!   assert (full (gather (ilu (gpuArray (A), struct ("type", type)))), full (tril (L, -1) + U), -16 * eps);
%! endfor

%!test # transforms keep their symmetries, at every length and with padding
%! warning ("off", "gpulinalg:host-fallback", "local");
%! randn ("state", 1);
%! for n = [7, 22, 23, 45]
%!   x = randn (n, 2);
%!   G = gpuArray (x);
%!   assert_same (ifft (fft (G)), x, 20 * eps);
%!   assert_same (fft (ifft (complex (G'), 2 * n, 2), [], 2), [x; 0 * x]', 20 * eps);
%!   assert_same (ifft2 (fft2 (G, n + 2, 23)), resize (x, n + 2, 23), 20 * eps);
%!   assert_same (ifftn (fftn (G, [1, n])), resize (x, 1, n), 20 * eps);
%!   assert (isreal (fft (G + G([1, n:-1:2], :))));
%! endfor

%!test # means and medians beside Inf and NaN
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_same (mean (gpuArray ([1i, NaN, Inf; 2, 3i, 1i])), complex ([1, NaN, Inf], [1, 3, 1] / 2));
%! assert_same (median (gpuArray ([NaN, 1; 1, NaN; NaN, NaN]), 2), NaN (3, 1));
%! assert_same (median (gpuArray (cat (3, [1, NaN], [NaN, 2]))), NaN (1, 1, 2));

%!testif ; canUseGPU () && isfinite (mean ([realmax, realmax])) # as the running Octave does
%! warning ("error", "gpulinalg:host-fallback", "local");
%! X = [realmax, 1, NaN, Inf, realmin; realmax, 2, 1, 1, realmin];
%! assert_same (mean (gpuArray (X)), [realmax, 1.5, NaN, Inf, realmin]);
%! assert_same (mean (gpuArray (sparse (X))), sparse ([realmax, 1.5, NaN, Inf, realmin]));
%! assert_same (mean (gpuArray (1i * X(:,1:2)'), 2), 1i * [realmax; 1.5]);
