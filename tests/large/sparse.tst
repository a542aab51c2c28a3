## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sparse work at the limits of the vendors' libraries, and on very uneven shapes.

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

%!testif ; canUseGPU () # one full row among a million empty ones, and one row a million times
%! warning ("error", "gpulinalg:host-fallback", "local");
%! n = 1e6;
%! A = sparse ([7 * ones(1, n), 2], [1:n, 5], [1:n, 3], n, n);
%! odd = gpuArray (1:2:n);
%! cases = {@(A) A(7 * ones (1, n), [9, 4]), sparse(ones (n, 1) * [9, 4])
%!          @(A) A(2 * ones (1, n), :),      sparse(1:n, 5, 3, n, n)
%!          @(A) A(odd, odd),                sparse(4, 1:n/2, 1:2:n, n / 2, n / 2)
%!          @(A) reshape (A(:), n, n),       A
%!          @(A) max (A, [], 2),             sparse([2, 7], 1, [3, n], n, 1)
%!          @(A) [A; A],                     [A; A]
%!          @(A) subsasgn (A, substruct ("()", {odd, ":"}), 0), sparse(2, 5, 3, n, n)};
%! for G = stored_forms (A)
%!   for each = cases'
%!     assert_same (each{1} (G{1}), each{2});
%!     assert (extra_device_bytes (@() each{1} (G{1})) < 200 * n);
%!   endfor
%! endfor
%! fail ("gpuArray (A)(7 * ones (1, n), :)", "out of GPU memory");

%!testif ; canUseGPU () # a million repeats of one place
%! v = rand (1e6, 1);
%! assert_same (sparse (2, ones (1e6, 1), gpuArray (v)), sparse (2, 1, sum (v)));

%!testif ; canUseGPU ()
%! rand ("state", 1);
%! assert_sparse_work (power_law_matrix (8000));

%!testif ; canUseGPU ()
%! A = gallery ("poisson", 300);
%! assert_every_form (@ichol, 1e-13, A);
%! assert_every_form (@ilu, 1e-13, A + 1i * tril (A));
