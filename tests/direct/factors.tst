## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## chol, det and gpulogdet of sparse matrices.

%!shared L, H, C
%! rand ("state", 5);
%! randn ("state", 5);
%! L = grid_matrix ([7, 6, 4]);
%! H = L + 0.2i * (triu (L, 1) - tril (L, -1)) + speye (168);
%! C = grid_matrix ([7, 6, 4], 0.4) / 5;

%!testif ; canUseGPU () # in the given order the factor is Octave's, and only the upper triangle is read
%! p = randperm (168);
%! for A = {L(p,p), H, triu(H) + tril(C, -1) + sparse(168, 1, 9, 168, 168), sparse(4), speye(3) != 0}
%!   assert_every_form (@chol, 1e-13, A{1});
%!   assert_every_form (@(A) chol (A, "Lower"), 1e-13, A{1});
%!   assert (nnz (chol (gpuArray (A{1}))) == nnz (chol (A{1})));
%! endfor
%! assert (nthargout (2, @chol, gpuArray (L)), 0);

%!test # the third output, as a matrix and as a vector
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for A = {L, H}
%!   [R, p, Q] = chol (gpuArray (A{1}));
%!   assert (isgpuarray (R) && isgpuarray (Q) && issparse (R) && issparse (Q) && istriu (R));
%!   assert (p, 0);
%!   assert_residual (gather (R' * R), gather (Q' * A{1} * Q));
%!   assert (nnz (R) <= 1.1 * nnz (nthargout (1, 3, @chol, A{1})));
%!   [F, ~, q] = chol (gpuArray (A{1}), "lower", "vector");
%!   assert_same (F, gather (R'));
%!   assert_same (q, (1:168) * gather (Q));
%! endfor

%!test # solves with every view of the factor, while its fronts are kept and afterwards
%! warning ("error", "gpulinalg:host-fallback", "local");
%! b = randn (168, 2);
%! for A = {L, H, gpuArray(H.').'}
%!   for outputs = [1, 3]
%!     G = nthargout (1, outputs, @chol, gpuArray (A{1}));
%!     R = gather (G);
%!     for turn = 1:2
%!       for f = {@(R) R \ b, @(R) R' \ (b + 1i), @(R) R.' \ b(:,1), @(R) b' / conj(R)}
%!         assert_same (f{1} (G), f{1} (R), 1e-13);
%!       endfor
%!       __gpulinalg__ ("empty_caches");
%!     endfor
%!   endfor
%! endfor

%!test # an infinite right-hand side, and a factor that has been written to
%! G = chol (gpuArray (blkdiag (L, speye (2))));
%! b = [ones(169, 1); Inf];
%! assert_same (G \ b, gather (G) \ b, 1e-13);
%! G(1,1) = 7;
%! assert_same (G \ ones (170, 1), gather (G) \ ones (170, 1), 1e-13);

%!test # what is not definite gets Octave's partial factor or error
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for A = {L - 3 * speye(168), L + sparse(9, 9, 1i, 168, 168), -L}
%!   [R, p] = chol (gpuArray (A{1}));
%!   assert_same (R, nthargout (1, 2, @chol, A{1}));
%!   assert (p > 0);
%!   fail ("chol (gpuArray (A{1}))", "must be positive definite");
%! endfor
%!error <chol: optional argument must be> chol (gpuArray (speye (2)), "sideways")

%!testif ; canUseGPU () # determinants, with the signs of exchanges and of views
%! exchanged = C([2, 1, 3:end],:);
%! for A = {L / 5, C, exchanged, C + 0.1i * sprandn(C), grid_matrix(9, 2), triu(C), -L / 5}
%!   assert_every_form (@det, 1e-11, A{1});
%!   assert_every_form (@(A) det (A'), 1e-11, A{1});
%! endfor

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for A = {1e200 * L, H, 1e-200 * C([2, 1, 3:end],:), 1e9i * C}
%!   [ld, s] = gpulogdet (gpuArray (A{1}));
%!   [expected{1:2}] = gpulogdet (full (A{1}));
%!   assert ([gather(ld), gather(s)], [expected{:}], -1e-12);
%! endfor

%!test # singular, and with pivots that no front has
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for A = {C([1, 1:167],:), C(randperm (168),:), sparse(3, 3)}
%!   assert_same (det (gpuArray (A{1})), det (A{1}), 1e-11);
%!   assert_same (gpulogdet (gpuArray (A{1})), gpulogdet (A{1}), 1e-11);
%! endfor
