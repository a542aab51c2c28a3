## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Functions of one Kronecker product that come from its factors: svd, norms, roots and powers.

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! rand ("state", 1);
%! randn ("state", 1);
%! for sizes = {[3, 2; 3, 2], [2, 2, 3; 2, 2, 3], [4, 2; 2, 2], [3, 2; 2, 3], [1, 3; 3, 2], [1, 1; 2, 3], ...
%!              [2, 3; 2, 3], [2, 2; 3, 1]}
%!   [K, F] = random_kronop (sizes{1}(1,:), sizes{1}(2,:));
%!   [K, F] = deal (-2 * K, -2 * F);
%!   for f = {@svd, @norm, @(A) norm (A, 1), @(A) norm (A, "inf"), @pinv}
%!     assert_formed (f{1} (K), f{1} (F), K);
%!   endfor
%!   assert (rank (K), rank (F));
%!   assert (1 / double (gather (cond (K))), 1 / cond (F), 1e-5);
%!   for option = {{}, {"econ"}}
%!     [U, S, V] = svd (K, option{1}{:});
%!     [~, expected] = svd (F, option{1}{:});
%!     assert_formed (S, expected, K);
%!     assert_formed (U * S * V', F, K);
%!     assert_formed (U' * U, eye (rows (S)), K);
%!     assert_formed (V' * V, eye (columns (S)), K);
%!   endfor
%!   if (issquare (F))
%!     assert_formed (K ^ 3, F ^ 3, K);
%!     assert_formed ((K + eye (rows (F))) ^ 2, (F + eye (rows (F))) ^ 2, K);
%!   endif
%! endfor

%!test
%! K = gpukronop ([2, 1; 0, 3], sparse ([1, 2; 3, 4]), eye (2)([2, 1],:));
%! for f = {@(A) A ^ 0, @(A) A ^ -2, @(A) A ^ 5, @(A) cond (A, 1), @(A) cond (A, Inf)}
%!   assert_formed (f{1} (K), f{1} (full (K)), K);
%! endfor
%! assert (full (gpukronop (1e10 * [0, 1; 1, 0], 1e-10 * [0, 1; 1, 0]) ^ 40), eye (4), 1e-13);

%!test # the tolerance applies to products of singular values, none of which is small in its factor
%! A = [3, 4; -4, 3] / 5 * diag ([1, 1e-9]);
%! for K = {gpukronop(A, diag ([1e-9, 1])), gpukronop(gpuArray (A), A, eye (2)), gpukronop(ones (2), A), ...
%!          gpukronop(zeros (2), A)}
%!   F = gather (full (K{1}));
%!   for tol = {{}, {1e-3}, {10}}
%!     assert (rank (K{1}, tol{1}{:}), rank (F, tol{1}{:}));
%!     expected = pinv (F, tol{1}{:});
%!     assert (gather (full (pinv (K{1}, tol{1}{:}))), expected, 1e-6 * norm (expected));
%!   endfor
%! endfor

%!test # principal roots
%! [P, J, N] = deal ([2, 1; 1, 3], [1, 2; 2, -1], [3, 1; -1, 2]);
%! for factors = {{P, P}, {-P, -P}, {-P, P}, {J, -P}, {-N, -P, N}, {1i * P, 1i * P}, {exp(2i) * P, exp(2i) * N}, ...
%!                {diag([4, -1]), eye(2), sparse(P)}, {-1, eye(2)}, {single(P), P + [0, eps; 0, 0]}}
%!   for scale = [1, -2]
%!     K = scale * gpukronop (factors{1}{:});
%!     F = scale * formed_kron (factors{1}{:});
%!     if (ishermitian (F, 1e-12))  # Octave's rounding may put an eigenvalue on either side of the cut
%!       [Q, lambda] = eig ((F + F') / 2);
%!       assert_formed (sqrtm (K), Q * sqrt (lambda) * Q', K);
%!     elseif (scale > 0)
%!       assert_formed (sqrtm (K), sqrtm (F), K);
%!     endif
%!   endfor
%! endfor
%! assert (full (sqrtm (gpukronop (1e100 * magic (3), P))) / 1e50, sqrtm (kron (magic (3), P)), 1e-13);
%! warning ("error", "gpulinalg:host-fallback", "local");
%! R = sqrtm (gpukronop (gpuArray (-ones (3)), -P));
%! assert (isreal (R));
%! assert_formed (R * R, kron (ones (3), P), R);

%!error id=gpulinalg:not-structured sqrtm (gpukronop ([1, 2; 2, -1], [1, 2; 2, -1]))
%!error id=gpulinalg:not-structured sqrtm (gpukronop ([-1, 9; -9, -1], [1, 9; -9, 1], [1, 9; -9, 1]))
%!error <only square matrix> gpukronop (ones (2, 3), 2) ^ 2
%!error <Inf or NaN> svd (gpukronop (diag ([1, NaN]), magic (2)))

%!test # empty factors
%! for K = {gpukronop(zeros (0, 2), magic (2)), gpukronop([], magic (2))}
%!   for f = {@svd, @norm, @rank, @cond, @sum, @(A) sum (A, 2), @(A) nthargout (3, @svd, A)}
%!     assert (f{1} (K{1}), f{1} (full (K{1})));
%!   endfor
%!   assert (size (pinv (K{1})), size (K{1}'));
%! endfor

%!test # sizes that could never be formed
%! K = gpukronop (repmat ({[2, 1; 1, 2]}, 1, 30){:}, speye (2^10));
%! assert ([norm(K), norm(K, 1), cond(K), normest(K), norm(sqrtm (K)) ^ 2, sqrt(norm (K ^ 2))],
%!         3^30 * ones (1, 6), -1e-13);
%! assert (rank (K), 2^10 * sum (bincoeff (30, 0:7)));  # 3^7 < 2^12 < 3^8
%! assert (pinv (K, 0.5)(1,1), (2 / 3) ^ 30, -1e-13);
%! fail ("pinv (K)", "too many to list");
%! assert (sum (gpukronop (repmat ({[1, 2]}, 1, 40){:}, [1; 2]), 2), 3^40 * [1; 2], -1e-14);

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! K = gpukronsum (gpuArray ([1, 2; 0, 5]), diag ([1i, 2, 9]));
%! assert (gather (normest (K)), norm (gather (full (K))), -1e-5);
%! assert (gather (normest (K - K)), 0);
