## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Arrays with more than 2^32 entries, and so with more tiles than a grid has blocks.

%!testif ; canUseGPU () && gpuDevice ().AvailableMemory > 3e10
%! warning ("error", "gpulinalg:host-fallback", "local");
%! n = 66000;
%! k = gpuArray (single (1:n));
%! M = (k' >= k);
%! assert (gather (nnz (M)), n * (n + 1) / 2);
%! assert (gather (sum (M, 1)), n:-1:1);
%! assert (gather (sum (M, 2)), (1:n)');
%! assert (gather (M(end, end-1:end)), [true, true]);
%! M = ! M(:);
%! assert (gather (nnz (M)), n * (n - 1) / 2);
%! M(:) = false;
%! last = [2^31 + 1; 2^32 + 1; n^2];
%! M(gpuArray (last)) = [true, true, true];
%! assert (gather (find (M)), last);
%! [~, position] = max (M(2:end));
%! assert (gather (position), 2^31);

%!testif ; canUseGPU () && gpuDevice ().AvailableMemory > 60e9
%! warning ("error", "gpulinalg:host-fallback", "local");
%! n = 2^31 + 3;
%! counts = cumsum (true (n, 1, "gpuArray"));
%! assert (gather (counts([1, 2^31, n])), [1; 2^31; n]);
%! assert (gather (all (diff (counts) == 1)));
%! clear counts
%! ## With offsets of 32 bits, and past them.
%! for pages = [511, 1025]
%!   T = false (2048, 2048, pages, "gpuArray");
%!   T(7, 2048, pages) = true;
%!   T = permute (T, [3, 1, 2]);
%!   assert (gather ([nnz(T), T(pages, 7, 2048)]), [1, 1]);
%! endfor

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! rand ("state", 1);
%! X = randi (1e5, 3e6, 2);
%! assert_on_device ({@(x) all_outputs (2, @sort, x), @(x) all_outputs (3, @unique, x), @cumsum, ...
%!                    @(x) cumsum (x', 2), @(x) all_outputs (2, @cummax, x), @median, ...
%!                    @(x) accumarray (x(:,1), x(:,2)), @(x) histc (x, 0:1e3:1e5)}, {X});

## Sorting 2^31 singles takes twice their size beside the result.
%!testif ; gpuDevice ().AvailableMemory > 5 * 2^33
%! x = rand (2^31, 1, "single", "gpuArray");
%! assert (extra_device_bytes (@() sort (x)) <= 2.5 * 2^33);
%! y = sort (x);
%! assert (gather ([all(diff (y) >= 0), y(1) == min(x), nnz(y < 0.3) == nnz(x < 0.3)]));
