## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Functions that move entries without changing them, such as permute and circshift.

%!shared matrices, vectors, pages
%! [matrices, vectors, pages] = array_samples ();

%!testif ; canUseGPU ()
%! assert_on_device ({@(x) permute (x, [2, 1]), @(x) permute (x, [1; 2]), @(x) permute (x, [2, 1, 3]), ...
%!                    @(x) permute (x, int8 ([3, 1, 2])), @(x) ipermute (x, [4, 1, 3, 2]), @shiftdim, ...
%!                    @(x) shiftdim (x, 1), @(x) shiftdim (x, -2), @rot90, @(x) rot90 (x, 2), ...
%!                    @(x) rot90 (x, -1), @rotdim, @(x) permute (x, [1, 1]), @(x) postpad (x, 5)},
%!                   [matrices, vectors(1:4), pages, {zeros(0, 3), 7}], "permut");
%! assert_on_device ({@(x) permute (x, [2, 1])}, {sparse([1, 0, 2i; 0, 3, 0])});

## Tiles are cut along two dimensions at most, and may span many.
%!testif ; canUseGPU ()
%! rand ("state", 1);
%! for sz = {[67, 3, 41], [2, 2, 700, 3], [130, 50, 1, 2], 2 * ones(1, 13), [5, 7, 3, 2, 11, 3], [3000, 2, 2]}
%!   X = reshape (1:prod (sz{1}), sz{1});
%!   for operand = {X, single(X), X + 1i, mod(X, 3) == 0}
%!     order = randperm (ndims (X));
%!     assert_on_device ({@(x) permute (x, order)}, operand);
%!   endfor
%! endfor

%!testif ; canUseGPU ()
%! assert_on_device ({@fftshift, @ifftshift, @(x) fftshift (x, 2), @(x) ifftshift (x, 1), ...
%!                    @(x) circshift (x, 1), @(x) circshift (x, [-1, 7]), @(x) circshift (x, -5, 2)},
%!                   [matrices([1:8, 11]), vectors, pages, {reshape(1:72, 2, 3, 2, 3, 2), 7}]);

%!testif ; canUseGPU ()
%! assert_on_device ({@(x, y) all_outputs (2, @meshgrid, x, y), @(x, y) all_outputs (3, @meshgrid, x, y, x), ...
%!                    @(x, y) all_outputs (3, @ndgrid, x, y, 1:2)}, vectors(2:4), {1:3, 5});

%!testif ; canUseGPU ()
%! assert_on_device ({@(x) repelem (x, 2), @(x) repelem (x, mod (1:numel (x), 3))}, [vectors, {7}]);
%! assert_on_device ({@(x) repelem (x, 2, 3), @(x) repelem (x, 1, 2, uint8 (2))}, [matrices(1:9), pages]);
%! assert_on_device ({@(x, r) repelem (x, r, 2)}, matrices(1:3), {[2, 0, 1], [0; 0; 3], 2, [1, 2]}, "R_j");

%!testif ; canUseGPU ()
%! assert_on_device ({@toeplitz}, [vectors, {1i}]);
%! assert_on_device ({@toeplitz}, {1:4, single([1; 2i]), 1}, {[1, 7, 8], [true; false], 1});
%! fail ("assert_same (toeplitz (gpuArray ([1, 2]), [3, 4]), [1, 4; 2, 1])", "warning", "column wins");

%!testif ; canUseGPU ()
%! assert_on_device ({@linspace, @(a, b) linspace (a, b, 7), @(a, b) linspace (a, b, 2)},
%!                   {1, [1; 2; 3], single(3), 1 + 2i}, {70, [8, 9, 10]}, 4);
%! assert_on_device ({@(a, b) linspace (a, b, 3)}, {[Inf; 1]}, {[Inf; 2]});

%!testif ; canUseGPU ()
%! assert_on_device ({@(x) all_outputs (1, @ind2sub, [3, 4, 2], x), @(x) all_outputs (2, @ind2sub, [3; 4; 2], x), ...
%!                    @(x) all_outputs (4, @ind2sub, [3, 4, 2], x)},
%!                   {1:24, {[1, 24, 7; 3, 12, 13], @transpose}, single(5), 25, [1, 1.5], zeros(0, 2)},
%!                   "ind2sub");
%! assert_on_device ({@(i, j) sub2ind ([3, 4], i, j), @(i, j) sub2ind ([3, 2, 2], i, j), ...
%!                    @(i, j) sub2ind ([3, 4], i, j, [1, 1])},
%!                   {[3, 1], single([2, 2]), [4, 1], [0, 1]}, {[4, 2], [1; 2]}, "sub2ind|index");
%! assert_on_device ({@(x) all_outputs (2, @ind2sub, [2^26 - 1, 2^26], x)}, {(2^26 - 1) * (2^26 - 1) + (0:1)});

%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for x = {[1, 2; 3, 4], [1, 0], [1, 2.5], [3, NaN], single([5, 1])}
%!   assert ([isindex(gpuArray (x{1})), isindex(gpuArray (x{1}), 4)], [isindex(x{1}), isindex(x{1}, 4)]);
%! endfor
