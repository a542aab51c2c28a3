## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## eigs of an operator, and Octave's own iterative solvers with one.

%!function assert_nearest (K, k, sigma, tol = 1e-12, varargin)
%!  F = double (full (gather (K)));
%!  warnings = evalc ("[V, D, flag] = eigs (K, k, sigma, varargin{:});");
%!  assert ({flag, warnings, isgpuarray(V), isgpuarray(D)}, {0, "", isgpuarray(K), isgpuarray(K)});
%!  [V, D] = gather (V, D);
%!  sigma = merge (ischar (sigma), 0, sigma);
%!  assert (sort (abs (diag (D) - sigma)), sort (abs (eig (F) - sigma))(1:k), tol);
%!  assert (norm (F * V - V * D) <= tol && min (svd (V)) > 1e-3);
%!endfunction

%!shared T, N, C, b
%! gpurng (1);
%! rand ("state", 1);
%! randn ("state", 1);
%! T = N = full (gallery ("tridiag", 6));
%! N([1, end]) = 1;
%! C = full (gallery ("tridiag", 6, -1.3, 2, -0.7));
%! b = sin (1:36)';

%!testif ; has_vendor_solver () || ! canUseGPU () # shifts of a Hermitian operator, in Octave's order
%! warning ("error", "gpulinalg:host-fallback", "local");
%! K = gpukronsum (gpuArray (T), 1.1 * T);
%! F = gather (full (K));
%! small = struct ("p", 12);
%! assert_same (eigs (K, 3, 0, small), eigs (F, 3, 0), 1e-12, "gpuArray");
%! assert_same (eigs (gather (K), 2, gpuArray (1.3), small), eigs (F, 2, 1.3), 1e-12, "gpuArray");
%! assert_same (eigs (K, 18, "SM"), eigs (F, 18, "sm"), 1e-12, "gpuArray");
%! assert_nearest (gpukronsum (gpuArray (single (T)), [1, 1i; -1i, 3]), 2, 2 + 1i, 1e-6,
%!                 struct ("p", 11));

%!testif ; has_vendor_solver () || ! canUseGPU () # a shift at an eigenvalue
%! warning ("error", "gpulinalg:host-fallback", "local");
%! small = struct ("p", 10);
%! assert_nearest (gpukronsum (gpuArray (N), N), 3, "sm", 1e-12, small);
%! assert_nearest (gpukronsum (gpuArray (diag (0:3)), diag (0:3)), 2, 1, 1e-12, small);
%! assert_nearest (gpukronop (N, [2, 1; 1, 2]), 3, 0, 1e-12, small);

%!testif ; ! canUseGPU () # a double eigenvalue, of which rounding may make only one copy singular
%! A = full (gallery ("tridiag", 30));
%! K = gpukronsum (A, A);
%! lambda = eig (K);
%! assert (eigs (K, 6, lambda(2)), lambda(6:-1:1), 1e-13);

%!test # a product that is singular to working precision keeps its small eigenvalues
%! H = hilb (5);
%! assert (eigs (gpukronop (H, H, H), 1, "sm", struct ("p", 6)), min (eig (H)) ^ 3, -1e-8);

%!test # shifts of an operator that is not Hermitian, whose Schur forms come from the host
%! warning ("off", "gpulinalg:host-fallback", "local");
%! K = gpukronsum (gpuArray (C), 1.1 * C);
%! assert_nearest (K, 2, 0, 1e-10, struct ("p", 10));
%! assert_nearest (K, 2, min (eig (C)) * 2.1, 1e-9, struct ("p", 10, "v0", gpuArray (b)));
%! assert_nearest (gpukronsum (C(1:2,1:2), C(1:3,1:3)), 3, 1i);

%!test # a matrix B, and its Cholesky factor
%! K = gpukronop (T, [2, 1; 1, 2]);
%! lambda = eig (full (K)) / 4;
%! assert (eigs (K, 4 * eye (12), 2, "lm"), lambda([end; end-1]), 1e-12);
%! assert (eigs (K, 2 * eye (12), 2, 0.01, struct ("cholB", true)), lambda([2; 1]), 1e-12);

%!test # the ends of a spectrum, with no work on the host
%! warning ("error", "gpulinalg:host-fallback", "local");
%! K = gpukronsum (gpuArray (C(1:3,1:3)), C(1:4,1:4));
%! assert_same (eigs (K, 1, "lr"), max (eig (gather (full (K)))), 1e-12, "gpuArray");
%! assert_same (eigs (gpukronop (T, 1), 2, "be", struct ("v0", gpuArray (b(1:6)))), eig (T)([1; 6]),
%!              1e-12, "gpuArray");

%!shared T, C, b, K
%! T = full (gallery ("tridiag", 4));
%! C = full (gallery ("tridiag", 4, -1.3, 3, -0.7));
%! b = sin (1:16)';
%! K = gpukronop (T, T, T) + gpukronop (T^2, T + 1, eye (4)) + gpukronop (hilb (4), eye (4), T);

%!error id=gpulinalg:not-structured eigs (K, 2, "sm")
%!error <eigs: .* need solves .* use sparse \(K\)> eigs (1i * K, 2, 1)
%!error <SIGMA must be finite> eigs (K, 2, NaN)
%!error <B must be square and the same size> eigs (K, eye (3), 2)
%!error <OPTS argument must be a structure> eigs (K, 2, "sm", 1)

%!test # bicg, cgs, qmr and tfqmr take Octave's steps
%! warning ("error", "gpulinalg:host-fallback", "local");
%! K = gpukronsum (gpuArray (C), C');
%! M = gpukronop (eye (4), tril (C));
%! [F, L, U] = deal (gather (full (K)), full (M), kron (triu (C), eye (4)));
%! for solver = {@bicg, @cgs, @qmr, @tfqmr}
%!   for args = {{K, b, [], 3}, {F, b, [], 3}; {K, b, 1e-4, [], M, U}, {F, b, 1e-4, [], L, U};
%!               {F, b, 1e-4, [], [], M}, {F, b, 1e-4, [], [], L}}'
%!     found = nthargout (1:5, solver{1}, args{1}{:});
%!     assert (cellfun (@isgpuarray, found), [isgpuarray(args{1}{1}), false(1, 4)]);
%!     assert_same (found, nthargout (1:5, solver{1}, args{2}{:}), 1e-8);
%!   endfor
%! endfor

%!test # handles, a starting vector, and flags that follow the true residual
%! M = gpukronop (C + 3 * eye (4), eye (4));
%! F = full (M) + kron (eye (4), C') / 4;
%! product = @(x, varargin) merge (any (strcmp (varargin, "transp")), F', F) * x;
%! for solver = {@bicg, @cgs, @qmr, @tfqmr}
%!   [x, flag] = solver{1} (product, 1e-30 * b, 1e-10, 30, M, [], 1e-30 * ones (16, 1));
%!   assert ({flag, 1e30 * x}, {0, F \ b}, 1e-9);
%!   [x, flag, relres] = solver{1} (single (F), b, 1e-12, 60, M);
%!   assert (flag != 0);
%!   assert (relres, double (norm (b - single (F) * x)) / norm (b), -1e-6);
%!   assert (nthargout (1:2, solver{1}, M, 0 * b), {0 * b, 0});
%!   assert (nthargout (2, solver{1}, F, b, [], [], 0 * M), 2);
%! endfor

%!testif ; canUseGPU () # the vectors stay on the device
%! K = gpukronsum (gpuArray (kron (C, C)), kron (C, C));
%! for solver = {@bicg, @cgs, @qmr, @tfqmr}
%!   assert (downloaded_by (@() nthargout (2, solver{1}, K, ones (256, 1), [], 2)) < 1000);
%! endfor

%!error <cgs: dimension of B is not consistent with A> cgs (gpukronop (T, T), [1; 2])
%!error <Invalid call to qmr> qmr (gpukronop (T, T))
