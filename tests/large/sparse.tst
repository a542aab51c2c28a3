## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sparse products and solves at the limits of the vendors' libraries.

%!testif ; canUseGPU () && gpuDevice ().AvailableMemory > 2e10 # 64-bit indices
%! warning ("error", "gpulinalg:host-fallback", "local");
%! n = 2^31 + 10;
%! A = gpuArray (sparse ([1 n n-1], [1 1 2], [2 3 4], n, 2));
%! x = ones (n, 1, "like", gpuArray (1));
%! x(n) = 10;
%! assert (gather (A' * x), [32; 4]);
%! fail ("A' * A", "fewer than 2\\^31 rows, columns and entries");

%!testif ; canUseGPU () && gpuDevice ().AvailableMemory > 2e10 # more than 2^31 terms
%! warning ("error", "gpulinalg:host-fallback", "local");
%! F = mod ((1:1400)' * (1:1400), 11);
%! S = sparse (gpuArray (F));
%! assert_same (S * S', sparse (F * F'));

%!testif ; canUseGPU () # a product that no card can hold is refused
%! v = sparse (gpuArray (ones (1e6, 1)));
%! fail ("v * v'", "out of GPU memory: at least 1.2e\\+13 bytes");

%!testif ; canUseGPU () && gpuDevice ().AvailableMemory > 1e10 # long rows, and several panels
%! warning ("error", "gpulinalg:host-fallback", "local");
%! n = 1e6;
%! L = gpuArray (4 * speye (n) + sparse (n, 1:n-1, 1 / n, n, n) + sparse (2:n, 1, 1, n, n));
%! X = gpuArray (rand (n, 1)) * rand (1, 101);
%! for T = {L, L'}
%!   assert (gather (norm (T{1} \ (T{1} * X) - X, "fro") / norm (X, "fro")) < 1e-10);
%! endfor
