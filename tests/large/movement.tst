## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Kronecker products and permutations past 2^31 elements, entries or rows.

%!testif ; canUseGPU () && gpuDevice ().AvailableMemory > 10e9
%! n = 46341;
%! C = gpukron (gpuArray (ones (n, 1, "single")), single (1:n)');
%! assert (gather (C([1, 2^31, 2^31 + 1, end])),
%!         single ([1; mod([2^31 - 1; 2^31], n) + 1; n]));

## More than 2^31 entries.
%!testif ; canUseGPU () && gpuDevice ().AvailableMemory > 72e9
%! rand ("state", 1);
%! A = sparse_with_lengths (300, repmat (155, 1, 300));
%! C = kron (gpuArray (A), A);
%! assert (gather (nnz (C)), nnz (A)^2);
%! p = randperm (9e4);
%! B = C(:,p);
%! r(p) = 1:9e4;
%! [i, j, x] = find (A);
%! for pick = [1, nnz(A), randi(nnz (A), 1, 20); 1, nnz(A), randi(nnz (A), 1, 20)]
%!   row = (i(pick(1)) - 1) * 300 + i(pick(2));
%!   col = (j(pick(1)) - 1) * 300 + j(pick(2));
%!   assert (gather (C(row,col)), sparse (prod (x(pick))));
%!   assert (gather (B(row,r(col))), sparse (prod (x(pick))));
%! endfor

## Every way of sorting, with 64-bit indices.
%!testif ; canUseGPU () && gpuDevice ().AvailableMemory > 40e9
%! rand ("state", 2);
%! n = 46341;
%! p = randperm (n);
%! P = kron (gpuArray (eye (n)(p,:)), eye (n)(p,:));
%! A = sparse_with_lengths (n^2, [3, 100, 0, 300, 3000, 5000, 5001, 70000]);
%! [i, j, x] = find (A);
%! r(p) = 0:n-1;
%! moved = r(floor ((i - 1) / n) + 1) * n + r(mod (i - 1, n) + 1) + 1;
%! [k, l, y] = find (gather (P * A));
%! assert ([l, k, y], sortrows ([j, moved', x]));

## More long lines than 32-bit keys can number in one batch.
%!testif ; canUseGPU ()
%! rand ("state", 3);
%! n = 2^24 + 1;
%! A = kron (ones (1, 600), sparse_with_lengths (n, 4100));
%! assert_same (gpuperm (A, n:-1:1, ":"), A(n:-1:1,:));
