## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Kronecker operators whose parts overflow or cancel, though the matrix is harmless.

%!test # large and small scales
%! A = [2, 1; 1, 3];
%! F = kron (A, A, A);
%! x = (1:8)';
%! for each = {@gather, 1e200; @gpuArray, 1e200; @(A) gpuArray (single (A)), 1e30}'
%!   [place, s] = each{:};
%!   [big, small] = deal (place (s * A), place (A / s));
%!   for K = {gpukronop(small, big, big), gpukronop(big, big, small), gpukronop(big, big, A) / s, ...
%!            gpukronop(s * gpukronop (place (A)), s * gpukronop (A), small)}
%!     for f = {@(A) A * x, @full, @trace, @diag, @(A) A(2,3), @norm, @(A) norm (A, "fro")}
%!       assert_formed (f{1} (K{1}) / s, f{1} (F), K{1});
%!     endfor
%!     assert_formed ((K{1} \ x) * s, F \ x, K{1});
%!   endfor
%!   assert (gather (det (gpukronop (big, small))), 625, -1e-5);
%! endfor
%! assert (full (single (gpukronop (1e60 * A, 1e-60 * A))), single (kron (A, A)), -1e-6);
%! assert (gpukronop (diag ([1e200, 1e-200]), 1e-200 * A, 1e200 * A)(end,end), 9e-200, -1e-14);

%!test # expm, where the factors' own overflow
%! h = [-1, 0.3; 0.3, 1];
%! for each = {h, 200; gpuArray(h), 2000; single(h), 50; diag([-1, 1]), 1000; [-1, 5; 0, 1], 300}'
%!   [A, t] = each{:};
%!   lambda = min (eig (double (gather (A))));
%!   K = expm (-t * (gpukronsum (A, A, A, A) - 4 * lambda * eye (16)));
%!   E = expm (-t * (double (full (gather (A))) - lambda * eye (2)));
%!   assert (double (gather (full (K))), kron (E, E, E, E), 200 * t * eps (underlyingType (A)) * norm (E) ^ 4);
%! endfor

%!test # a Frobenius norm that cancels
%! warning ("error", "gpulinalg:host-fallback", "local");
%! randn ("state", 1);
%! R = 1e-10 * randn (50);
%! R -= diag (diag (R));
%! d = 1 + 2^-40 * (1:2500)';
%! expected = norm ([sqrt(100) * norm(R, "fro"); d - 1]);
%! for place = {@gather, @gpuArray}
%!   A = place{1} (eye (50) + R);
%!   assert (gather (norm (gpukronop (A, A) - diag (d), "fro")), expected, -1e-6);
%! endfor
%! A = eye (50) + R + diag (ones (49, 1), 1);
%! S = kron (sparse (round (A)), sparse (round (A)));
%! assert (norm (gpukronop (A, A) - S, "fro"), norm (kron (A, A) - S, "fro"), -1e-5);

%!assert (norm (gpukronop (magic (2), magic (2)) + diag ([1, Inf, 1, 1]), "fro"), Inf)

%!test # sums whose terms share no modes
%! warning ("error", "gpulinalg:host-fallback", "local");
%! B = magic (64) - 2048.5 * eye (64);  # of trace 0
%! H = gpukronop (B, speye (8^6));
%! for k = 1:6
%!   H += gpukronop (speye (8^k), B, speye (8^(6-k)));
%! endfor
%! overlap = sum ((kron (B, eye (8)) .* kron (eye (8), B))(:));
%! assert (norm (1e200 * H, "fro"), 1e200 * sqrt (7 * 8^6 * sumsq (B(:)) + 12 * 8^5 * overlap), -1e-12);
%! A = gpuArray (ones (100));
%! K = gpukronop (A, A, A) + sparse ([1, 7], [5, 1e6], 1e6 - 1, 1e6, 1e6);
%! assert (gather (norm (K, "fro")), sqrt (3e12 - 2), -1e-12);

%!testif ; has_vendor_solver () || ! canUseGPU () # a large factor stays on the device
%! warning ("error", "gpulinalg:host-fallback", "local");
%! D = diag (gpuArray.colon (1, 20000));
%! K = gpukronop (D, [1, 2; 3, 4]) + gpukronop (speye (20000), [0, 1; 0, 0]);
%! assert (downloaded_by (@() {K(3,4), trace(K), ishermitian(K)}) < 2000);
%! assert (gather (norm (K, "fro")), norm (sparse (gather (K)), "fro"), -1e-12);

%!test # one entry among many terms in single
%! [X, up] = deal (single ([0, 1; 1, 0]), single ([0, 1; 0, 0]));
%! H = gpukronsum (repmat ({X}, 1, 20){:});
%! d = single (mod (1:2^20, 7));
%! assert (ishermitian (H + diag (d)));
%! d(5) -= 0.02i;
%! assert (! ishermitian (H + diag (d)) && issymmetric (H + diag (d)) && ! isreal (H + diag (d)));
%! hops = gpukronop (up, up', speye (2^19), speye (2^19));
%! corner = gpukronop (repmat ({[1, 0; 0, 0]}, 1, 40){:});
%! assert (ishermitian (hops + hops' + corner) && ! ishermitian (hops + hops' + 0.02i * corner));

%!test # Hermitian up to rows * eps
%! for place = {@gather, @gpuArray}
%!   near = @(defect) gpukronop (place{1} (eye (20) + 0.01 + defect * ((1:20)' == 1 & (1:20) == 2)), 2, -1, -1);
%!   assert ([ishermitian(near (15 * eps)), issymmetric(near (15 * eps)), ishermitian(near (99 * eps)), ...
%!            ishermitian(near (1e-9), 1e-8), ishermitian(near (1e-9), 1e-10)], logical ([1, 1, 0, 1, 0]));
%!   assert_formed (chol (near (15 * eps)), chol (2 * (eye (20) + 0.01)), near (0));
%!   fail ("chol (near (1e-9))", "not Hermitian");
%! endfor
%! K = gpukronop ([0, 1; -1, 0], [2, 1; 1, 2]);
%! assert (issymmetric (K, "skew") && ishermitian (K, "skew") && ! ishermitian (1i * K, "skew"));

%!test # isequal and size_equal
%! A = [2, 1; 1, 3];
%! K = gpukronop (A, gpuArray (magic (3)));
%! assert (isequal (K, full (K), gather (K), sparse (K)) && isequal (gather (full (K)), K));
%! assert (! (isequal (K, 2 * K) || isequal (K, {K}) || isequal (K, 1) || isequal (K, K, K')));
%! assert (size_equal (K, ones (6), K') && ! size_equal (ones (6, 6, 2), K) && size_equal (K));
%! T = gallery ("tridiag", 200) / 3;
%! L = gpukronsum (T, T);
%! assert (isequal (L, sparse (L)) && ! isequal (L, sparse (L) + sparse (1, 9, 1e-12, 4e4, 4e4)));
%! rest = repmat ({A}, 1, 38);
%! K = gpukronop (2 * A, A, rest{:});
%! assert (isequal (K, K', gpukronop (A, 2 * A, rest{:}), (K + K) / 2));
%! assert (! (isequal (K, gpukronop (2 * A, A + eps (A), rest{:})) || isequal (K, (1 + eps) * K)));
%! assert (isequal (gpukronop (speye (1000), diag (1:1000)), diag (repmat (1:1000, 1, 1000))));
