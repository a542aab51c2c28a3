## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sparse A \ B by fronts: Cholesky, LU, and the ways back to Octave.

%!shared L, C, H, Z
%! rand ("state", 3);
%! randn ("state", 3);
%! L = grid_matrix ([7, 6, 5]);
%! C = grid_matrix ([7, 6, 5], 0.4);
%! H = L + 0.2i * (triu (L, 1) - tril (L, -1)) + speye (210);
%! Z = C + 1i * sprandn (C);

%!function n = fallbacks_of (f)
%!  warning ("off", "gpulinalg:host-fallback", "local");
%!  n = -__gpulinalg__ ("fallback_count");
%!  f ();
%!  n += __gpulinalg__ ("fallback_count");
%!endfunction

%!test # definite, unsymmetric, Hermitian, complex and indefinite; one column, a panel, and more
%! for A = {L, C, H, Z, L - 3.3 * speye(210)}
%!   for k = [1, 3, 11]
%!     assert_sparse_solve (A{1}, k);
%!   endfor
%! endfor

%!test # every view of one array, which share or keep apart their factors
%! warning ("error", "gpulinalg:host-fallback", "local");
%! b = randn (210, 2);
%! z = complex (b, flipud (b));
%! for A = {L, C, H, Z}
%!   for G = {gpuArray(A{1}), gpuArray(A{1}.').'}
%!     for f = {@(A) A \ b, @(A) A' \ z, @(A) A.' \ b, @(A) conj (A) \ z, @(A) z' / A, @(A) b' / A'}
%!       assert_same (f{1} (G{1}), f{1} (A{1}), 1e-11);
%!     endfor
%!   endfor
%! endfor

%!testif ; canUseGPU () # the kinds and classes of operands
%! A = grid_matrix ([5, 6], 0.2);
%! for B = {zeros(30, 0), zeros(30, 1), (1:30)' > 9, eye(30), eye(30)(:,[2:30, 1]), sparse(30, 2)}
%!   assert_every_form (@mldivide, 1e-13, A, B{1});
%! endfor
%! assert_every_form (@mldivide, 1e-13, A, sprandn (30, 3, 0.1));
%! assert_every_form (@mrdivide, 1e-13, sprandn (3, 30, 0.1), A);
%! assert_every_form (@mldivide, 1e-12, A != 0, (1:30)');

%!test # the same bits from new factors, and an unchanged operand
%! b = gpuArray (randn (210, 1));
%! for A = {L, C}
%!   G = gpuArray (A{1});
%!   assert (gather (G \ b), gather (gpuArray (A{1}) \ b));
%!   assert (gather (G), A{1});
%! endfor

%!test # fronts of several strips, with exchanges in each: dense blocks, and a random graph
%! assert_sparse_solve (sparse (randn (101) + 9 * kron (eye (101), 1)(:,[2, 1, 3:end])), 2);
%! assert_sparse_solve (sparse (gallery ("lehmer", 97)));
%! assert_sparse_solve (sprandn (260, 260, 0.015) + 1i * speye (260));

%!test # an unstructured mesh, numbered at random
%! points = rand (500, 2);
%! [~, nearest] = sort (sumsq (points - permute (points, [3, 2, 1]), 2)(:,:));
%! A = sparse (nearest(2:6,:), repmat (1:500, 5, 1), rand (5, 500), 500, 500);
%! assert_sparse_solve (diag (sum (A + A') + 0.01) - (A + A'));
%! assert_sparse_solve (diag (sum (A) + 0.01) - A);

%!test # a dense row and column; a disconnected graph; a long cycle; a wide band
%! n = 700;
%! arrow = speye (n) + sparse (n, 1:n, 1 / n) + sparse (1:n, n, 1 / n);
%! assert_sparse_solve (arrow);
%! assert_sparse_solve (arrow + sparse (9, 1:n, randn (1, n) / n, n, n));
%! assert_sparse_solve (speye (3000) + sparse (3000, 1:3000, 1e-3) + sparse (1:3000, 3000, 1e-4));
%! p = randperm (330);
%! assert_sparse_solve (blkdiag (L, speye (90), grid_matrix ([5, 6], 1))(p,p));
%! assert_sparse_solve (grid_matrix (n) + 0.1 * speye (n) - sparse ([1, n], [n, 1], 1));
%! assert_sparse_solve (spdiags (randn (n, 13), -6:6, n, n));

%!test # saddle points, with the constraints first or last, and a mean fixed by a dense one
%! B = kron (speye (70), [1, -2, 1]) + sprandn (70, 210, 0.005);
%! assert_sparse_solve ([L, B'; B, sparse(70, 70)]);
%! assert_sparse_solve ([sparse(70, 70), B; B', C]);
%! assert_sparse_solve ([L, B'; B, -1e-10 * speye(70)]);
%! assert_sparse_solve ([L - diag(sum (L)), ones(210, 1); ones(1, 210), 0]);

%!test # graded rows and columns, the ends of the range, and entries of x that fall fast
%! D = diag (logspace (-3, 3, 210)(randperm (210)));
%! b = 1 + rand (210, 1);
%! assert_sparse_solve (D * L * D, b, 1e-12);
%! assert_sparse_solve (D^20 * C, D^20 * b, 1e-12);
%! assert_sparse_solve (C * D, b, 1e-12);
%! for scale = [1e-290, 1e290]
%!   assert_sparse_solve (scale * L, scale * b, 1e-12);
%!   assert_sparse_solve (scale * C, b, 1e-12);
%! endfor
%! assert_sparse_solve (C + 1e6 * speye (210), eye (210, 1), 1e-12);

%!testif ; canUseGPU () # pivots that no front has: Octave's LU is made once
%! for A = {C(randperm (210),:), [sparse(210, 210), C; L, 1e-30 * L]}
%!   G = gpuArray (A{1});
%!   assert (fallbacks_of (@() G \ ones (rows (G), 1)), 1);
%!   assert_sparse_solve (G, 2);
%!   assert_sparse_solve (G, 1i * ones (rows (G), 1));
%! endfor

%!testif ; canUseGPU () # singular, nearly singular and penalised matrices get Octave's warning and answer
%! warning ("off", "gpulinalg:host-fallback", "local");
%! neumann = @(A) A - diag (sum (A));
%! tree = sparse (2:210, ceil ((1:209) / 3), -1, 210, 210);
%! empty_column = C .* (ones (210, 1) * (1:210 != 7));
%! for A = {neumann(tree + tree'), neumann(L), neumann(C), empty_column, C([1, 1:209],:), ...
%!          L + sparse(5, 5, 1e30, 210, 210), neumann(grid_matrix (210)), sparse(ones (210))}
%!   b = A{1} * (1:210)';
%!   lastwarn ("", "");
%!   evalc ("expected = A{1} \\ b;");
%!   [~, id] = lastwarn ("", "");
%!   G = gpuArray (A{1});
%!   for turn = 1:2
%!     evalc ("x = G \\ b;");
%!     assert (nthargout (2, @lastwarn, "", ""), id);
%!     assert_same (x, expected);
%!   endfor
%! endfor

%!test # Inf and NaN reach only what they reach in Octave
%! warning ("off", "all", "local");
%! A = blkdiag (grid_matrix ([3, 9]), grid_matrix ([2, 2]));
%! assert_same (gpuArray (A) \ [NaN; ones(30, 1)], A \ [NaN; ones(30, 1)]);
%! A(1,2) = Inf;
%! assert_same (gpuArray (A) \ ones (31, 1), A \ ones (31, 1));

%!test # matrices from applications, by whichever way
%! warning ("off", "all", "local");
%! for A = application_matrices ()(merge (on_emulator (), {[3, 6]}, {":"}){1})
%!   b = A{1} * cos (1:columns (A{1}))';
%!   x = gather (gpuArray (A{1}) \ b);
%!   residual = @(x) norm (b - A{1} * x, Inf) / (norm (A{1}, Inf) * norm (x, Inf) + norm (b, Inf));
%!   assert (residual (x) <= max (100 * eps, 2 * residual (A{1} \ b)));
%! endfor

## What is kept

%!testif ; canUseGPU () # factors are kept with the array, and the analysis by the exact pattern
%! b = gpuArray (ones (210, 1));
%! is_analysed = @(A) downloaded_by (@() A \ b) > 4 * nnz (L);
%! __gpulinalg__ ("empty_caches");
%! G = gpuArray (L);
%! assert (is_analysed (G));
%! assert (downloaded_by (@() G \ b), 0);
%! assert (! is_analysed (gpuArray (C)));
%! moved = C;
%! moved(1,[2, 3]) = [0, -1];
%! assert (is_analysed (gpuArray (moved)));
%! assert_sparse_solve (moved);
%! assert (! is_analysed (gpuArray (2 * L)));
%! G(1,1) = 99;
%! assert_sparse_solve (G);

%!testif ; canUseGPU () # a reset takes the kept patterns too
%! run_child ({"A = grid_matrix ([9, 9]); assert_sparse_solve (A);"
%!             "reset (gpuDevice ()); assert_sparse_solve (A);"});

%!testif ; on_emulator () # factors that cannot fit are left to the host, before any is computed
%! run_child ({"warning ('off', 'gpulinalg:host-fallback');"
%!             "for n = [2000, 3300]"
%!             "  A = sprand (n, n, 12 / n); A += A' + 40 * speye (n);"
%!             "  __gpulinalg__ ('peak_bytes');"
%!             "  assert_same (gpuArray (A) \\ ones (n, 1), A \\ ones (n, 1));"
%!             "  assert (! isempty (strfind (evalc ('gpufallbacks ()'), 'do not fit')));"
%!             "endfor"}, "GLA_EMULATOR_MEGABYTES=16");
