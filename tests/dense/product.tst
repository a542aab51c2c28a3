## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Dense products against Octave's own.

%!shared shapes
%! shapes = {"full", "lower", "upper", "unitlower", "unitupper"};
%! rand ("state", 1);
%! randn ("state", 1);

## Every pair of shapes in every type, at sizes around the tiles' edges.
%!test # tall and thin matrices, and long sums
%! for type = 1:2
%!   assert_product (merge (on_emulator (), 1101, 20001), 31, 19, "full", "full", type);
%! endfor
%! assert_product (20, 2100, 70, "full", "full", 1);

%!test
%! edges = [2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 70];
%! for type = 1:4
%!   for a = shapes
%!     for b = shapes
%!       sizes = num2cell (edges(randi (numel (edges), 1, 3)));
%!       assert_product (sizes{:}, a{1}, b{1}, type);
%!     endfor
%!   endfor
%! endfor

## Sizes at which the emulator's few multiprocessors get the large tiles.
%!test
%! assert_product (384, 257, 258, "lower", "full", 1);
%! assert_product (383, 130, 257, "full", "unitupper", 2);
%! assert_product (256, 128, 127, "full", "full", 3);
%! assert_product (255, 129, 257, "upper", "lower", 4);

## Thin results, and small ones that are split along k.
%!test
%! for type = 1:4
%!   for shape = shapes
%!     assert_product (130, 257, 1, shape{1}, shapes{randi(5)}, type);
%!     assert_product (1, 300, 67, shapes{randi(5)}, shape{1}, type);
%!   endfor
%!   for depth = [2, 17, 48]
%!     assert_product (300, depth, 1, "full", "full", type);
%!   endfor
%!   assert_product (1, 40000, 1, "full", "full", type);
%!   assert_product (3, 9000, 1, "upper", "full", type);
%!   assert_product (5, 1100, 7, "upper", "lower", type);
%!   assert_product (40, 1, 50, "full", "full", type);
%! endfor

## Mixed types, and the operator with shapes that it knows.
%!test
%! A = round (3 * randn (20));
%! operands = {A, single(A), A + 1i * A', A > 0, {A, @tril}, {single(1i * A), @(X) triu (X)'}};
%! assert_on_device ({@mtimes, @(A, B) A' * B, @(A, B) A * B.'}, operands, operands);

## The zeros of a triangular result are real even beside Inf, and so may be relied on.
%!test
%! L = tril (ones (70));
%! L(2,1) = Inf;
%! assert (triu (gather (gputrmm (L, L)), 1), zeros (70));
%! assert (tril (gather (triu (gpuArray (L')) * triu (gpuArray (L'))), -1), zeros (70));

%!test
%! A = gpuArray (randn (9, 3000));
%! assert (gather (A * A'), gather (A * A'));

%!error <operator \*: nonconformant arguments \(op1 is 2x3, op2 is 2x3\)>
%! gpuArray (ones (2, 3)) * ones (2, 3);

## Whole powers
%!test
%! A = [1, -2, 0; 0, 1, 3; 2, 0, -1];
%! operands = {A, single(A), A + 1i * A', A > 0, sparse(A), sparse(1i * A), ...
%!             {A, @tril}, eye(3)(:,[2, 3, 1])};
%! assert_on_device ({@(A) A ^ 2, @(A) A ^ 3, @(A) A ^ 6, @(A) A ^ 13}, operands);
%!error <only square matrix arguments are permitted> gpuArray (ones (2, 3)) ^ 2

## tril and triu
%!test
%! A = reshape (1:35, 5, 7);
%! cuts = {@tril, @triu, @(X) triu (tril (X))};
%! for k = [-9, -5, -1, 2, 7, 9]
%!   cuts = [cuts, {@(X) tril (X, k), @(X) triu (X, k), @(X) tril (X, k) * ones (columns (X), 2)}];
%! endfor
%! assert_on_device (cuts, {A, A > 9, single(A'), {A + 1i * tril(A), @ctranspose}, ...
%!                          eye(3), zeros(0, 2)});
