## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sparse triangular solves against Octave's backslash.

%!shared n, L, Z
%! rand ("state", 2);
%! randn ("state", 2);
%! n = 40;
%! L = tril (sprandn (n, n, 0.1), -1) + spdiags (3 + rand (n, 1), 0, n, n);
%! Z = L + 1i * sprandn (L);

%!test # one column, a few, and a panel
%! for k = [1 2 7]
%!   X = randn (n, k);
%!   for pair = {L, L.', Z, Z.'; X, X + 1i, X, X + 1i}
%!     assert_every_form (@mldivide, 1e-13, pair{:});
%!     assert_same (gputrsm (pair{:}), pair{1} \ pair{2}, 1e-13);
%!   endfor
%! endfor

%!test
%! assert_every_form (@mrdivide, 1e-13, randn (3, n), Z);
%! assert_every_form (@mldivide, 0, 2 * speye (n), (1:n)');
%! assert_every_form (@mldivide, 0, speye (3) != 0, [1; 2; 3]);
%! assert_every_form (@mldivide, 0, L, zeros (n, 0));
%!testif ; canUseGPU ()
%! assert_every_form (@mldivide, 1e-13, L, sprandn (n, 3, 0.1));

%!test # a factor and its views, in turn and at changing widths, as their analyses are reused
%! G = gpuArray (Z);
%! for k = [1 8 1 5 8]
%!   X = randn (n, k);
%!   assert_same (G' \ (G \ X), Z' \ (Z \ X), 1e-13);
%!   assert_same (G.' \ (conj (G) \ X), Z.' \ (conj (Z) \ X), 1e-13);
%!   assert_same (G * X, Z * X, 1e-13);
%! endfor

%!test # over several blocks: narrow levels, wide ones, and rows of many entries
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for T = {tril(gallery ("poisson", 34)), tril(sprandn (1100, 1100, 0.02)) + 9i * speye(1100)}
%!   X = randn (rows (T{1}), 2);
%!   assert_same (gpuArray (T{1}) \ X, T{1} \ X, 1e-13);
%!   assert_same (gpuArray (T{1})' \ X(:,1), T{1}' \ X(:,1), 1e-13);
%! endfor

%!test # simple chains of several tiles: graded, offset, broken here and there, and with Inf
%! warning ("error", "gpulinalg:host-fallback", "local");
%! rand ("state", 1);
%! order = 2100;
%! for link = {-1, 0.9i, 1e-15, 1.05 * (-1) .^ (1:order)', -rand(order, 1) .* (mod (1:order, 500)' > 0)}
%!   T = spdiags ([0.01 * rand(order, 2), link{1} .* ones(order, 1), ones(order, 1)], [-1100, -40, -1, 0],
%!                order, order);
%!   T = diag (10 .^ (200 * rand (order, 1) - 100)) * T;
%!   B = T * [1e6 + rand(order, 1), rand(order, 1) - 0.5];
%!   for U = {T, T(end:-1:1, end:-1:1)}
%!     X = gather (gpuArray (U{1}) \ B);
%!     assert (max (abs (U{1} * X - B) ./ (abs (U{1}) * ones (order, 1) * max (abs (X)))) < 100 * eps);
%!   endfor
%! endfor
%! T = spdiags ([-(mod (1:order, 500)' > 0), ones(order, 1)], -1:0, order, order);
%! b = ones (order, 1);
%! b(490) = Inf;
%! assert_same (gpuArray (T) \ b, T \ b);

%!test # chains, in which nearly every row needs the one before
%! warning ("error", "gpulinalg:host-fallback", "local");
%! order = 601;
%! for band = {[-1, 0], [-300, -33, -32, -5, -2, -1, 0], [-2, 0]; 1, 1i, 1}
%!   T = spdiags (band{2} * rand (order, numel (band{1})), band{1}, order, order) + 7 * speye (order);
%!   X = randn (order, 2);
%!   assert_same (gpuArray (T) \ X, T \ X, 1e-14);
%!   assert_same (gpuArray (T)' \ X(:,1), T' \ X(:,1), 1e-14);
%! endfor
%! for scales = [1e200, 1e-200; 1e-200, 1e200] # ratios of entries that overflow, and underflow
%!   B = spdiags ([-1, 1] .* ones (order, 1), -1:0, order, order);
%!   B(2,1:2) = [-scales(1), scales(2)];
%!   x = gather (gpuArray (B) \ [1e100 ^ sign(diff (scales)) * scales(2); zeros(order - 1, 1)]);
%!   assert (x(end), 1e100 ^ sign (diff (scales)) * scales(1), -1e-15);
%! endfor
%! assert_same (gpuArray (T) \ [Inf; X(2:end,1)], T \ [Inf; X(2:end,1)], 1e-14);

%!test # a NaN with all bits set, which is also the mark of an unknown that is not yet solved
%! b = [typecast(intmax ("uint64"), "double"); ones(599, 1)];
%! T = speye (600) + sparse (600, 1, 1, 600, 600);
%! assert_same (gpuArray (T) \ b, [NaN; ones(598, 1); NaN]);

%!test # complete factors, whose rows go in bundles, and Inf that stays where it belongs
%! warning ("error", "gpulinalg:host-fallback", "local");
%! [F, U, ~, ~] = lu (grid_matrix ([7, 7, 6], 0.3) + 1i * speye (294));
%! for T = {F, U, real(F), chol(grid_matrix ([70, 3]))}
%!   X = randn (rows (T{1}), 2);
%!   assert_same (gpuArray (T{1}) \ X, T{1} \ X, 1e-13);
%!   assert_same (gpuArray (T{1})' \ X(:,1), T{1}' \ X(:,1), 1e-13);
%! endfor
%! T = blkdiag (sparse ([1, 0; 1, 1]), sparse (tril (ones (70))));
%! assert_same (gpuArray (T) \ [1; Inf; (1:70)'], [1; Inf; ones(70, 1)]);

%!test # one long row, at changing widths
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for T = {blkdiag(L, L) + sparse(2 * n, 1:2*n, 1), blkdiag(Z, L).' + sparse(1, 1:2*n, 1, 2 * n, 2 * n)}
%!   G = gpuArray (T{1});
%!   for k = [1 8 2 5]
%!     X = randn (2 * n, k);
%!     assert_same (G \ X, T{1} \ X, 1e-13);
%!   endfor
%! endfor

%!test # entries outside the named part never count, a missing unit diagonal included
%! A = Z + spfun (@(x) NaN (size (x)), triu (sprand (n, n, 0.2), 1));
%! N = tril (A, -1) + triu (A, 1) + sparse (1, 1, NaN, n, n);
%! b = randn (n, 2);
%! unit = tril (Z, -1) + speye (n);
%! for put = {@(x) x, @gpuArray}
%!   assert_same (gputrsm (put{1} (A), b, "lower"), Z \ b, 1e-13);
%!   assert_same (gputrsm (put{1} (A)', b, "upper"), Z' \ b, 1e-13);
%!   assert_same (gputrsm (put{1} (N), b, "unitlower"), unit \ b, 1e-12);
%!   assert_same (gputrsm (put{1} (N.'), b', "unitupper", "right"), b' / unit.', 1e-12);
%! endfor

%!test # NaN is not lost by skipping zeros
%! for put = {@(x) x, @gpuArray}
%!   x = gather (gputrsm (put{1} (sparse ([1 0 0; NaN 1 0; 0 1 1])), [1; 0; 0]));
%!   assert (x, [1; NaN; NaN]);
%! endfor

%!test # a diagonal whose reciprocal overflows
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert_same (gputrsm (gpuArray (1e-310 * speye (2)), 1e-310 * [1 1; 2 2]), [1 1; 2 2]);

%!test # a missing diagonal entry
%! warning ("off", "gpulinalg:host-fallback", "local");
%! warning ("off", "Octave:singular-matrix", "local");
%! x = gather (gputrsm (gpuArray (sparse ([2 0 0; 1 0 0; 0 1 1])), [2; 2; 2]));
%! assert (x, [1; Inf; -Inf]);

%!test # more columns than a grid has, and than one panel
%! X = reshape (1:140002, 2, []);
%! assert_same (gputrsm (gpuArray (sparse ([2 0; 1 4])), [2 0; 1 4] * X), X);

%!test # pcg, with a factor as its preconditioner, downloads five numbers at a time
%! m = 12;
%! T = spdiags (ones (m, 1) * [-1 2 -1], -1:1, m, m);
%! A = kron (T, speye (m)) + kron (speye (m), T);
%! solution = 1 + rand (m^2, 1);
%! [G, F, b] = deal (gpuArray (A), gpuArray (ichol (A)), gpuArray (A * solution));
%! warning ("error", "gpulinalg:host-fallback", "local");
%! before = __gpulinalg__ ("traffic");
%! [x, flag] = pcg (G, b, 1e-10, 100, F, F');
%! after = __gpulinalg__ ("traffic");
%! assert (after.downloaded_bytes - before.downloaded_bytes
%!         <= 5 * 8 * (after.downloads - before.downloads));
%! assert (flag, 0);
%! assert (isgpuarray (x));
%! assert (gather (x), solution, 1e-8);

%!test # as in Octave, a badly scaled preconditioner does not warn at every step
%! warning ("error", "Octave:nearly-singular-matrix", "local");
%! L = sparse ([1 0; 1 2^-70]);
%! assert_same (gpuArray (L) \ [1; 2], [1; 2^70]);
%! assert_same (sparse ([1 2]) / gpuArray (L'), sparse ([1 2^70]));
