## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sorting, searching, sets and bins.

%!shared matrices, vectors, pages, arrays
%! [matrices, vectors, pages] = array_samples ();
%! arrays = [matrices, vectors, pages];

%!testif ; canUseGPU ()
%! assert_on_device ({@sort, @(x) sort (x, 3), @(x) all_outputs (2, @sort, x, 2), ...
%!                    @(x) all_outputs (2, @sort, x, "descend"), @(x) all_outputs (2, @sort, x, 2, "descend"), ...
%!                    @(x) sort (x, "up")},
%!                   [arrays, {[0, -0, 0], [1i, NaN, -1, Inf, 1], zeros(0, 3), 7}], "MODE");
%! assert (signbit (gather (sort (gpuArray ([0, -0, 0, -0])))) != 0, logical ([0, 1, 0, 1]));

## Slices that share a thread block, that fill one, and that go to the vendor's sort.
%!testif ; canUseGPU ()
%! rand ("state", 1);
%! for sz = {[10, 70], [300, 3], [4608, 1], [4609, 2]}
%!   X = randi (50, sz{1});
%!   X(X == 7) = NaN;
%!   assert_on_device ({@(x) all_outputs (2, @sort, x), @(x) all_outputs (2, @sort, x, "descend")}, {X});
%!   assert_on_device ({@(x) all_outputs (2, @sort, x)}, {randi([-4, 4], sz{1}) + 1i * randi([-4, 4], sz{1})});
%! endfor

%!testif ; canUseGPU ()
%! assert_on_device ({@median, @(x) median (x, 2), @(x) median (x, 3), @(x) nth_element (x, 1), ...
%!                    @(x) nth_element (x, [2, 1])}, [arrays([1:8, 11:end]), {[realmax, realmax / 2, 0]}], 1);
%! refusal = merge (compare_versions (OCTAVE_VERSION (), "11", ">="), "must be a numeric array", "");
%! assert_on_device ({@quantile, @(x) quantile (x, [0.1; 0.5], 2), @(x) quantile (x, 0.3, 1, 7), ...
%!                    @(x) quantile (x, [0.2, 0.9], 1, 2), @(x) prctile (x, 25)},
%!                   [matrices([1, 2, 5, 6, 11]), vectors([1, 6]), pages(1)], 4, refusal);

%!testif ; canUseGPU ()
%! assert_on_device ({@unique, @(x) all_outputs (3, @unique, x), @(x) all_outputs (3, @unique, x, "last"), ...
%!                    @(x) all_outputs (2, @unique, x, "stable")}, [arrays([1:8, 11:end]), {[], 7}]);
%! assert_on_device ({@(x) all_outputs (3, @unique, [x; x(2,:)], "rows"), @(x) all_outputs (2, @sortrows, x), ...
%!                    @(x) sortrows (x, [-2, 1])}, matrices([1:8, 11]));

%!testif ; canUseGPU ()
%! assert_on_device ({@ismember, @(a, s) all_outputs (2, @ismember, a, s)}, arrays([1, 2, 5, 6, 11, 17, 18]),
%!                   {[5, 1, NaN, 5, 0], [0; 2], [], true});
%! assert_on_device ({@ismember}, matrices(3), {[5i, 0, 5]});
%! assert_on_device ({@(a, s) all_outputs (2, @ismember, a, s, "rows")}, matrices(1), {matrices{1}([3, 3, 1], :)});
%! assert_on_device ({@union, @intersect, @setdiff, @(a, b) all_outputs (2, @setdiff, a, b)},
%!                   vectors([1, 2]), {[5, 1, 9], [7; 8]});

%!testif ; canUseGPU ()
%! assert_on_device ({@lookup, @(t, y) lookup (t, y, "m"), @(t, y) lookup (t, y, "b"), @(t, y) lookup (t, y, "lr"), ...
%!                    @(t, y) lookup (t, y, "l"), @(t, y) lookup (t, y, "r")},
%!                   {[-4, 0, 0, 2, 4.5], single([5; 1; -4]), 2, [1i, 5]}, arrays([1:3, 6, 11, 18]));

%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for x = {[1, 1, 2, NaN], [NaN, 3, 3, 1]', [1, NaN, 2], [1, 1i, -1], [true, false]}
%!   for mode = {{}, {"descend"}, {"either"}, {"rows"}}
%!     assert (issorted (gpuArray (x{1}), mode{1}{:}), issorted (x{1}, mode{1}{:}));
%!   endfor
%! endfor

%!testif ; canUseGPU ()
%! assert_on_device ({@histc, @(x, e) all_outputs (2, @histc, x, e, 2)}, arrays([1, 2, 6, 11, 12, 17]),
%!                   {-5:2:5, [0; 5], 2, [-Inf, 0, 0, 1, Inf]});
%! assert_on_device ({@histc, @(x, e) histc (x, e, 3)}, pages(1), {-5:2:5});
%! assert_same (histc (gpuArray (zeros (0, 3)), 1:5), histc (zeros (0, 3), 1:5));

%!testif ; canUseGPU ()
%! assert_on_device ({@accumarray, @(s, v) accumarray (s, v, [], @max, NaN), @(s, v) accumarray (s, v, [], @min, NaN), ...
%!                    @(s, v) accumarray (s, v, [], @sum, NaN), ...
%!                    @(s, v) accumarray (s, v, [5, 3](1:2) .^ [1, columns(s) > 1])},
%!                   {[1; 4; 4; 1; 2], [1, 2; 4, 1; 4, 1; 1, 2; 2, 3], [1; 0; 1; 1; 1]},
%!                   {[3; -1; NaN; 2; 0], single(1:5), 2}, "ind");
%! assert_on_device ({@accumarray}, {[1; 4; 4]}, {[1i; 2; 3i]});
%! assert_same (accumarray (gpuArray ([1; 2; 2]), [1i; 2; 3i], [], @max), [1i; 3i]);  # Octave 7 gives NaN
%! assert_on_device ({@accumarray}, {[1; 4; 4]}, {[true; true; true]});

## Long runs of one subscript are summed in a tree, whose order is fixed.
%!testif ; canUseGPU ()
%! rand ("state", 2);
%! subs = ceil (9 * rand (6000, 1) .^ 4);
%! assert_on_device ({@accumarray, @(s, v) accumarray (s, v, [], @max)}, {subs}, {randi(1e6, 6000, 1)});
%! values = gpuArray (rand (6000, 1));
%! assert (isequal (accumarray (subs, values), accumarray (subs, values)));

%!testif ; canUseGPU () # without indices, a long vector keeps the order of -0 and 0 and of NA and NaN
%! warning ("error", "gpulinalg:host-fallback", "local");
%! x = [randn(5000, 1) .* 10 .^ randi([-30, 30], 5000, 1); repmat([0; -0; NaN; NA; Inf; -Inf], 9, 1)];
%! x = x(randperm (end));
%! for v = {x, single(x)'}
%!   for mode = {"ascend", "descend"}
%!     G = gpuArray (v{1});
%!     [sorted, order] = sort (G, mode{1});
%!     assert (num2hex (gather (sort (G, mode{1}))), num2hex (v{1}(gather (order))));
%!     assert_same (sorted, sort (v{1}, mode{1}));
%!   endfor
%!   assert (extra_device_bytes (@() sort (G)) <= 2.5 * sizeof (v{1}));
%! endfor

%!testif ; canUseGPU () # columns long enough to be sorted one at a time
%! x = single (rand (2^21, 2));
%! assert_on_device ({@sort}, {x});
