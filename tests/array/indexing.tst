## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Indexing, assigning, joining and making full arrays.

%!function A = assigned (A, X, varargin)
%!  A(varargin{:}) = X;
%!endfunction

## The array goes wherever its subscript or the right-hand side is.
%!function A = beside (A, other)
%!  if (isgpuarray (other))
%!    A = gpuArray (A);
%!  endif
%!endfunction

%!shared A, sources, subscripts, bad_index
%! bad_index = "out of bound|subscripts must be";
%! A = reshape (1:12, 3, 4);
%! sources = {A, [1:12], (1:12)', reshape(A, 2, 3, 2), reshape(A, 1, 1, 12), 7, single(A + 1i), ...
%!            A > 5, {A + 1i, @ctranspose}, {(1:12) + 1i, @ctranspose}, complex(A), zeros(0, 3)};
%! subscripts = {1, [2, 1, 2], [1; 1], [1, 2; 2, 1], single([2, 1]), ones(1, 1, 2), [], ...
%!               zeros(1, 0), true, false, [false, true], [true; true], [false, false], ...
%!               logical([0, 1; 1, 0]), true(1, 1, 2), false(0, 0), [true, false(1, 20)], ...
%!               {[1, 2; 1, 1], @transpose}, {logical([0, 1; 0, 0]), @transpose}, ...
%!               13, [1, 13], 0, [1, -1], [1, 1.5], [1, NaN], [false(1, 12), true]};

## Lists and masks, on the host and on the device
%!testif ; canUseGPU ()
%! assert_on_device ({@(A, i) beside (A, i)(i)}, sources, subscripts, bad_index);
%!testif ; canUseGPU ()
%! assert_on_device ({@(A, i) beside (A, i)(i, :), @(A, i) beside (A, i)(i, i), ...
%!                    @(A, i) beside (A, i)(2:-1:1, i, :)}, sources([1, 4, 9]), subscripts,
%!                   bad_index);

## Ranges, colons and end
%!testif ; canUseGPU ()
%! assert_on_device ({@(A) A(:), @(A) A(:, :), @(A) A(:, :, :), @(A) A(end), @(A) A(2:3), ...
%!                    @(A) A(end:-2:1), @(A) A(3:2), @(A) A(end, :), @(A) A(:, end:-1:1), ...
%!                    @(A) A(1:2:end, 2:end), @(A) A(1, 1, end), @(A) A(:, 1, :, 1), ...
%!                    @(A) A(":", 1), @(A) A(int8 ([2, 1])), @(A) A(0:2), @(A) A(1:13), ...
%!                    @(A) A(2:-1:0), @(A) A(1, 1, 3), @(A) A(1.5), @(A) A(:, 13)}, sources,
%!                   bad_index);

## Assignment: classes, shapes of the right-hand side, and errors
%!testif ; canUseGPU ()
%! values = {9, single(9), 9i, true, [7, 8], [7i; 8], [true, false], {[7i, 8], @ctranspose}, 1:3};
%! assert_on_device ({@(A, X) assigned (beside (A, X), X, [5, 2]), ...
%!                    @(A, X) assigned (beside (A, X), X, 2, 3:-1:2), ...
%!                    @(A, X) assigned (beside (A, X), X, [])},
%!                   sources([1, 4, 7, 9, 11]), values, "nonconformant");
%! assert_on_device ({@(A, X) assigned (beside (A, X), X, [5, 2])}, sources(8),
%!                   {0, 1, [true, false]});
%!testif ; canUseGPU ()
%! counted = @(A, i) reshape (100 + (1:numel (A(i))), 1, []);
%! assert_on_device ({@(A, i) assigned (beside (A, i), -1, i), ...
%!                    @(A, i) assigned (beside (A, i), counted (beside (A, i), i), i), ...
%!                    @(A, i) assigned (beside (A, i), 2 * beside (A, i)(:, i), ":", i)},
%!                   sources([1, 4]), subscripts([1:19, 22:25]), bad_index);
%!testif ; canUseGPU ()
%! assert_on_device ({@(A, X) assigned (beside (A, X), X, 1:2, [3, 1]), ...
%!                    @(A, X) assigned (beside (A, X), X, 1:4)}, sources([1, 4]),
%!                   {eye(2), magic(2), {[1, 2i; 3, 4], @ctranspose}, ones(2, 1, 2), ones(4, 1)},
%!                   "nonconformant");

## Of repeated subscripts the last wins
%!testif ; canUseGPU ()
%! rand ("state", 1);
%! for trial = 1:25
%!   dims = randi (12, 1, randi (4));
%!   i = arrayfun (@(n) randi (n, 1, randi (9)), dims, "UniformOutput", false);
%!   i(rand (size (i)) < 0.3) = {":"};
%!   B = rand ([dims, 1]);
%!   X = rand (size (B(i{:})));
%!   assert_on_device ({@(B) B(i{:}), @(B) assigned (B, X, i{:})}, {B});
%! endfor
%! i = randi (300, 1, 3000);
%! assert_on_device ({@(B) B(i), @(B) assigned (B, 1:3000, i), @(B) B(B > 0.7), ...
%!                    @(B) assigned (B, 0, B > 0.7), @(B) find (B > 0.7)}, {rand(70, 50)});

## Writing changes no copy, view or cached fact
%!test
%! G = gpuArray (A);
%! [copy, turned, column] = deal (G, G', G(:));
%! G(2) = 0;
%! assert (gather (G), assigned (A, 0, 2));
%! assert ({gather(copy), gather(turned), gather(column)}, {A, A', A(:)});
%! G(end:-1:1) = G;
%! assert (gather (G), rot90 (assigned (A, 0, 2), 2));
%! original = struct ("field", gpuArray (A));
%! changed = original;
%! changed.field(1) = 0;
%! assert (gather (original.field), A);
%! Z = gpuArray ([1i, 2i]) * 1i;
%! assert (isreal (Z));
%! Z(1) = 1i;
%! assert (iscomplex (Z));
%! Z(1) = 1;
%! assert (gather (Z), [1, -2]);
%!test
%! G = gpuArray (A);
%! fail ("G([1, 0]) = [5, 6]", "subscripts must be|out of bound");
%! assert (gather (G), A);

## Growing, deleting and widening a mask go through the host
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = gpuArray ([1, 2]);
%! G(2, [1, 3]) = 5;
%! G(:, 2) = [];
%! assert_same (G, [1, 0; 5, 5]);
%! [mask, expected] = deal (gpuArray ([true, false]), [true, false]);
%! mask(2) = expected(2) = single (3);
%! assert_same (mask, expected);

%!testif ; canUseGPU ()
%! assert_on_device ({@find, @(A) find (A > 99), @(A) reshape (A, 2, []), ...
%!                    @(A) reshape (A, [2, 1, 6]), ...
%!                    @(A) reshape (A, [], 1, 1), @(A) reshape (A, 5, []), ...
%!                    @(A) reshape (A, [], []), ...
%!                    @(A) reshape (A, 12), @(A) repmat (A, 2), @(A) repmat (A, 1, 3), ...
%!                    @(A) repmat (A, [2, 1, 2]), @(A) repmat (A, 0, 2)},
%!                   [sources, {diag([1, 2, 3], 3, 4), [NaN, 0, 1i]}], "^reshape: ");
%!testif ; canUseGPU ()
%! assert_on_device ({@diag, @(A) diag (A, 0), @(A) diag (A, 2), @(A) diag (A, -1), ...
%!                    @(A) diag (A, 9)},
%!                   [sources, {[true, false], diag([1, 2i, 3], 3, 4), eye(3)([1, 3, 2], :)}],
%!                   "2-dimensional|2-D");

## Concatenation
%!testif ; canUseGPU ()
%! parts = [sources([1, 7, 8, 11]), {{A' + 1i, @ctranspose}, [], 1:4, (1:3)', 7, true, eye(3), ...
%!                                   ones(3, 4, 2), zeros(3, 0)}];
%! assert_on_device ({@horzcat, @vertcat, @(A, B) cat (3, A, B), @(A, B) cat (4, A, B, A)},
%!                   parts, parts, "dimensions? mismatch");
%! assert_on_device ({@(A, B) [A, B; B, A], @(A, B) [A(1), 2; B(end), 4]}, parts(1:5), parts(1:5));
%! assert_on_device ({@horzcat, @(A) cat (3, [], [], A)}, parts);

## "like"
%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! S = gpuArray (speye (2));
%! assert_same (eye (1e5, "like", S), speye (1e5));
%! assert_same (zeros (2, 3, "LIKE", S), sparse (2, 3));
%! assert_same (ones (2, "Like", gpuArray (single (1))), ones (2, "single"));
%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for like = {1, single([1, 2]), [true, false], [1i, 2]}
%!   [G, type] = deal (gpuArray (like{1}), class (like{1}));
%!   for sizes = {{}, {3}, {2, 3}, {[2, 3]}, {0, 2}}
%!     assert_same (zeros (sizes{1}{:}, "like", G), zeros (sizes{1}{:}, type));
%!     assert_same (ones (sizes{1}{:}, "like", G), ones (sizes{1}{:}, type));
%!     assert_same (eye (sizes{1}{:}, "like", G), eye (sizes{1}{:}, type));
%!   endfor
%!   assert (isgpuarray (ones (2, 3, 4, "like", G)) && isgpuarray (eye (2, "like", G)));
%! endfor

## The forms of find
%!function found = all_of (count, varargin)
%!  [outputs{1:count}] = find (varargin{:});
%!  found = cellfun (@(x) {[x(:); size(x)']}, outputs);
%!  found = vertcat (found{:});
%!endfunction
%!testif ; canUseGPU ()
%! assert_on_device ({@(A) find (A, 1), @(A) find (A > 2, 3, "last"), @(A) find (A, 99, "first"), ...
%!                    @(A) find (A > 99, 1), @(A) all_of (2, A > 4), @(A) all_of (3, A .* (A != 2)), ...
%!                    @(A) all_of (3, A, 2, "last"), @(A) all_of (3, 0 * A)},
%!                   [sources, {diag([1, 2, 3], 3, 4), [NaN, 0, 1i]}]);
%!error <N must be a.* integer> find (gpuArray ([1, 2]), 1.5)

%!testif ; canUseGPU ()
%! assert_on_device ({@squeeze}, {ones(1, 1, 4), ones(1, 4), ones(1, 3, 1, 2), ones(1, 1, 0), ...
%!                                ones(2, 1, 3), ones(1, 1, 2, 1, 2, 2)});

%!test # reading entries of a transposed array does not rearrange it each time
%! T = gpuArray (magic (100) + 1i)';
%! assert_same (T(2,3), magic (100)(3,2) - 1i);
%! assert (extra_device_bytes (@() T(5,5)) + extra_device_bytes (@() T(777)) < 1000);
%! __gpulinalg__ ("plan_fault", "allocation", 1 + canUseGPU ());
%! entry = T(777);
%! assert (__gpulinalg__ ("fault_pending"));
%! __gpulinalg__ ("plan_fault", "none", 0);
%! assert_same (entry, (magic (100)')(777) - 1i);
