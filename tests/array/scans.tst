## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Cumulative functions and differences along a dimension, and statistics.

%!function functions = along (varargin)
%!  functions = {@(x) cumsum (x, varargin{:}), @(x) cumprod (x, varargin{:}), @(x) cummax (x, varargin{:}), ...
%!               @(x) all_outputs (2, @cummax, x, varargin{:}), @(x) all_outputs (2, @cummin, x, varargin{:})};
%!endfunction

%!shared matrices, vectors, pages, finite
%! [matrices, vectors, pages] = array_samples ();
%! finite = [matrices([1:4, 6:10]), vectors(1:4), pages(1:2)];

%!testif ; canUseGPU ()
%! assert_on_device ([along(), along(2), along(3)], [matrices, vectors, pages, {zeros(0, 3), 7}], 1);
%!testif ; canUseGPU ()
%! assert_on_device ({@(x) sum (x, "native"), @(x) sum (x, 2, "double"), @(x) prod (x, 2, "native"), ...
%!                    @(x) prod (x, "double")}, matrices, 1);

## The options that later versions of Octave have.
%!testif ; canUseGPU () && compare_versions (OCTAVE_VERSION (), "11", ">=")
%! functions = {};
%! for options = {{"all"}, {[2, 3]}, {[2, 1, 7]}, {"omitnan"}, {2, "omitnan"}, {"all", "omitnan"}}
%!   for f = {@sum, @prod, @mean, @median, @(x, varargin) var (x, 0, varargin{:})}
%!     functions{end+1} = @(x) f{1} (x, options{1}{:});
%!     is_median_of_rows(numel (functions)) = isequal (f{1}, @median) && isequal (options{1}, {[2, 3]});
%!   endfor
%! endfor
%! is_median_of_rows(end+(1:5)) = false;
%! functions(end+(1:5)) = {@(x) cumsum (x, "reverse"), @(x) cumprod (x, "omitnan"), @(x) cummax (x, 2, "reverse"), ...
%!                         @(x) max (x, [], "all"), @(x) std (x, 1, [1, 2], "omitnan")};
%! assert_on_device (functions, [matrices([1, 2, 6]), {[NaN, NaN, NaN; 1, 2, 3; NaN, 0, 5]}, vectors(6), pages(1)], 4);
%! ## With a NaN in every row, Octave's median over [2, 3] comes out transposed.
%! X = [NaN, 1, NaN; NaN, NaN, 0; NaN, 2, 5];
%! assert_on_device (functions(! is_median_of_rows), {X}, 4);
%! assert_same (median (gpuArray (X), [2, 3]), NaN (3, 1));

## Lines that take a group, a block, several steps, and several blocks.
%!testif ; canUseGPU ()
%! rand ("state", 2);
%! for sz = {[33, 5], [5000, 1], [3, 700, 2], [17, 9], [2, 2, 300], [13001, 2]}
%!   X = randi ([-9, 9], sz{1});
%!   [~, dim] = max (sz{1});
%!   assert_on_device (along (dim)([1, 4]), {X, X + 1i * flip(X)});
%!   assert_on_device (along (dim)(2), {2 .^ sign(X)});
%! endfor

## Running sums of positive numbers never decrease, which lookup relies on.
%!testif ; canUseGPU ()
%! rand ("state", 3);
%! x = 10 .^ (-20 * rand (20001, 1));
%! sums = gather (cumsum (gpuArray (x)));
%! assert (all (diff (sums) >= 0));
%! assert (sums, cumsum (x), -1e-13);
%! assert (gather (cumsum (gpuArray (x))), sums);

%!testif ; canUseGPU ()
%! assert_on_device ({@diff, @(x) diff (x, 0), @(x) diff (x, 2, 2), @(x) diff (x, [], 1), @(x) diff (x, 5, 1), ...
%!                    @(x) diff (x, 1, 3)}, [matrices, vectors, pages, {[], 7}], "DIM|diff");

%!testif ; canUseGPU ()
%! assert_on_device ({@var, @std, @(x) var (x, 1), @(x) std (x, [], 2), @(x) var (x, 0, 3), ...
%!                    @(x) var (x, 0, "all"), @(x) var (x, 0, [1, 2]), @(x) std (x, 1:columns (x), 2)},
%!                   [finite([1:7, 10:end]), matrices(11)], 8);
%!testif ; canUseGPU ()
%! rand ("state", 4);
%! X = randi (99, 3001, 3);
%! assert_on_device ({@var, @(x) std (x, 1, 2)}, {X, X', X + 1i * flip(X)}, 200);
%! assert_same (var (gpuArray (X + 2^50)), var (X), 200, "ulps");

%!testif ; canUseGPU ()
%! assert_on_device ({@vecnorm, @(x) vecnorm (x, 1, 2), @(x) vecnorm (x, Inf), @(x) vecnorm (x, 3), @trapz, ...
%!                    @cumtrapz, @(x) trapz (1:columns (x), x, 2), @(x) cumtrapz (x, 2)}, finite([1:7, 9:end]), 8);
%! assert_on_device ({@cov, @(x) cov (x, 1)}, {magic(4), single(magic (4)), [1, 2, 4, 9], magic(4) + 1i * eye(4)}, 4);
%! assert_on_device ({@cross, @(x, y) cross (x, y, 1)}, matrices(1:4), matrices([1, 3]));

%!testif ; canUseGPU ()
%! for p = [0, 0.5, 3, -Inf]
%!   assert_on_device ({@(x) norm (x, p)}, {1:5, [3i; 0; 4], [1, Inf], [1, NaN], [0, 0], [1e300, 3e300], [1e-300, 3e-300]}, 16);
%! endfor
%! assert_same (norm (gpuArray (1:5), -1), 1 / sum (1 ./ (1:5)), 4, "ulps");  # Octave gives Inf
%! assert_on_device ({@(x) norm (x, "rows"), @(x) norm (x, 1, "Columns"), @(x) norm (x, 3, "cols"), ...
%!                    @(x) norm (x, Inf, "rows"), @(x) norm (x, "fro", "rows")}, finite([1:7, 10]), 8);
