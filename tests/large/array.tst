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
