## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Solves, factorisations and spectra of Kronecker operators.

%!function m = random_orders (count)
%!  m = randi (max (2, floor (60 ^ (1 / count))), 1, count);
%!  m(randperm (count)(7:end)) = 1;
%!endfunction

%!function A = definite (A)
%!  A = A + A' + 3 * eye (rows (A));
%!endfunction

%!function check_solves (K, F)
%!  B = randn (rows (F), randi (3));
%!  assert_formed (K \ B, F \ B, K);
%!  assert_formed (B' / K', B' / F', K);
%!  if (issquare (F))
%!    assert_formed (1i * B' / K, 1i * B' / F, K);
%!  endif
%!endfunction

%!function check_determinant (K, F)
%!  [ld, s] = gpulogdet (K);
%!  tol = 100 * numel (F) * eps (underlyingType (K));
%!  assert (double (gather ([ld, s])), [log(abs (det (F))), sign(det (F))], tol);
%!endfunction

%!testif ; has_vendor_solver () || ! canUseGPU () # one to twelve square factors of any kind and type
%! warning ("error", "gpulinalg:host-fallback", "local");
%! rand ("state", 1);
%! randn ("state", 1);
%! for count = [1:12, 2, 3]
%!   m = random_orders (count);
%!   [K, F] = random_kronop (m, m);
%!   [K, F] = deal (-1.25 * K, -1.25 * F);
%!   check_solves (K, F);
%!   check_determinant (K, F);
%!   assert_formed (inv (K), inv (F), K);
%!   warning ("off", "gpulinalg:host-fallback");  # only the host has general eigenvalues
%!   assert_formed (sort (abs (eig (K))), sort (abs (eig (F))), K);
%!   warning ("error", "gpulinalg:host-fallback");
%! endfor

%!testif ; has_vendor_solver () || ! canUseGPU () # least squares
%! warning ("error", "gpulinalg:host-fallback", "local");
%! rand ("state", 2);
%! randn ("state", 2);
%! for count = [1:4, 2, 2]
%!   n = random_orders (count);
%!   [K, F] = random_kronop (n + randi ([0, 2], 1, count), n);
%!   check_solves (K, F);
%!   check_solves (K', F');
%! endfor

%!testif ; has_vendor_solver () || ! canUseGPU () # Hermitian factors: shifted products and sums
%! warning ("error", "gpulinalg:host-fallback", "local");
%! rand ("state", 3);
%! randn ("state", 3);
%! for count = [1:5, 8, 2, 3]
%!   m = random_orders (count);
%!   [P, G, factors] = random_kronop (m, m, @definite);
%!   ## A sparse Cholesky factor comes from the host.
%!   warning (merge (any (cellfun (@issparse, factors)), "off", "error"), "gpulinalg:host-fallback");
%!   assert_formed (chol (2 * P), chol (2 * G), P);
%!   assert_formed (chol (P, "LOWER"), chol (G, "lower"), P);
%!   warning ("error", "gpulinalg:host-fallback");
%!   for each = {P / 3^count + eye(rows (P)), 0.25 * gpukronsum(factors{:}) + 0.5 * speye(rows (P))}
%!     K = each{1};
%!     F = double (gather (full (K)));
%!     F = (F + F') / 2;
%!     check_solves (K, F);
%!     check_determinant (K, F);
%!     assert_formed (eig (K), eig (F), K);
%!     [Q, D] = eig (K);
%!     assert_formed (Q' * Q, eye (rows (F)), K);
%!     assert_formed (full (Q) * D * full (Q)', F, K);
%!   endfor
%! endfor

%!testif ; has_vendor_solver () || ! canUseGPU () # factors of one size and unlike scales
%! warning ("error", "gpulinalg:host-fallback", "local");
%! randn ("state", 7);
%! for each = [3, 3, 5, 5, 50, 50; 1, 4, 2, 3, 1, 4]
%!   [n, type] = deal (each(1), each(2));
%!   F = arrayfun (@(s) gpuArray (s * definite (random_of_type (n, n, type) / (8 * sqrt (n)))), [1e-12, 1e12],
%!                 "UniformOutput", false);
%!   x = random_of_type (n^2, 1, type);
%!   for K = {gpukronop(F{:}), gpukronop(F{:}) - eye(n^2)}
%!     assert_formed (K{1} \ (K{1} * x), double (x), K{1});
%!   endfor
%! endfor
%! warning ("off", "gpulinalg:host-fallback", "local");
%! K = gpukronop (gpuArray ([2, 1; 1, 2]), [1, 2; 2, 4]);
%! fail ("K \\ ones (4, 1)", "warning", "singular");

%!testif ; has_vendor_solver () || ! canUseGPU () # large factors, definite or not
%! warning ("error", "gpulinalg:host-fallback", "local");
%! randn ("state", 8);
%! for each = [81, 53, 81, 130; 1, 2, 3, 4]
%!   [n, type] = deal (each(1), each(2));
%!   A = definite (random_of_type (n, n, type) / (8 * sqrt (n)));
%!   x = random_of_type (n^2, 1, type);
%!   for B = {1e9 * A, -A, A + triu(A, 1)}
%!     K = gpukronop (gpuArray (A), B{1});
%!     assert_formed (K \ (K * x), double (x), K);
%!   endfor
%! endfor
%! ## An ill-conditioned one among them is still substituted.
%! K = gpukronop (gpuArray (hilb (81) + 1e-11 * eye (81)), gallery ("lehmer", 81) + eye (81));
%! b = K * randn (81^2, 1);
%! assert (gather (norm (K * (K \ b) - b) / norm (b)) < 1e-13);

%!testif ; canUseGPU () && has_vendor_solver () # the eigenvectors of factors of one size are found a few at a time
%! warning ("error", "gpulinalg:host-fallback", "local");
%! randn ("state", 9);
%! F = arrayfun (@(~) gpuArray (definite (randn (65) / 64)), 1:5, "UniformOutput", false);
%! K = gpukronsum (F{1:3});
%! x = randn (65^3, 1);
%! assert (gather (norm (K \ (K * x) - x)) < 1e-12 * norm (x));
%! K = gpukronop (single (F{4} + 1i * (triu (F{4}, 1) - tril (F{4}, -1))), single (F{5})) + eye (65^2);
%! x = x(1:65^2);
%! assert (gather (norm (K \ (K * x) - x)) < 1e-4 * norm (x));

%!test # ill-conditioned factors are substituted, so the residual stays small
%! warning ("off", "gpulinalg:host-fallback", "local");
%! randn ("state", 5);
%! for factors = {{hilb(8), magic(3)}, {magic(3), chol(hilb (9)), hilb(4)}, repmat({[1, 1; 1, 1.01]}, 1, 4), ...
%!                {vander(1:7)(:,1:6), hilb(5)}}
%!   [K, F] = deal (gpuArray (gpukronop (factors{1}{:})), formed_kron (factors{1}{:}));
%!   b = F * randn (columns (F), 1);
%!   for x = gather ([K \ b, (b' / K')'])
%!     assert (norm (F * x - b) <= 1e3 * eps * norm (F) * norm (x));
%!   endfor
%! endfor

%!test # large sparse factors stay sparse
%! warning ("off", "gpulinalg:host-fallback", "local");
%! T = gallery ("tridiag", 130, -1, 4, -2);
%! for A = {T, tril(T)}
%!   K = gpukronop (gpuArray (A{1}), magic (3));
%!   check_solves (K, kron (A{1}, magic (3)));
%! endfor

%!testif ; canUseGPU () && has_vendor_solver () # a factorisation is made once
%! A = gpuArray (definite (magic (5) / 100));
%! x = ones (25, 1, "gpuArray");
%! for K = {gpukronop(A, A), gpukronsum(A, gather (A)) + eye(25)}
%!   K{1} \ x;
%!   before = __gpulinalg__ ("traffic");
%!   K{1} \ x;
%!   assert (__gpulinalg__ ("traffic"), before);
%! endfor

%!test # a factorisation is not used for a factor that has changed
%! warning ("off", "gpulinalg:host-fallback", "local");
%! A = gpuArray ([2, 1; 1, 2]) + 0;
%! gpukronop (A, A) \ ones (4, 1);
%! A(1,2) = 0;
%! assert_same (gpukronop (A, A) \ ones (4, 1), [4; 2; 2; 1] / 16, 1e-15);

%!test # Krylov methods, with an operator as the matrix and as the preconditioner
%! warning ("off", "gpulinalg:host-fallback", "local");
%! [A, B] = deal (gallery ("kms", 6, 0.3), gallery ("kms", 7, 0.4));
%! F = kron (A, B) + diag (1:42) / 100;
%! b = (1:42)';
%! for put = {@gpuArray, @(x) x}
%!   M = gpukronop (put{1} (A), B);
%!   K = M + diag (1:42) / 100;
%!   for solver = {@(A, M) pcg (A, b, 1e-10, 42, M), @(A, M) bicgstab (A, b, 1e-10, 42, M), ...
%!                 @(A, M) gmres (A, b, [], 1e-10, 42, M)}
%!     for operands = {K, []; K, M; put{1}(F), M}'
%!       [x, flag] = solver{1} (operands{:});
%!       assert ({flag, isgpuarray(x)}, {0, isgpuarray(K)});
%!       assert (gather (x), F \ b, 1e-7);
%!     endfor
%!   endfor
%!   lambda = eig (F);
%!   assert (gather (eigs (K, 1, "sa")), lambda(1), 1e-10);
%!   assert (sort (gather (eigs (K, 2))), lambda(end-1:end), 1e-10);
%!   assert (gather (eigs (M, 1, "sm")), min (eig (kron (A, B))), 1e-10);
%! endfor

%!test # determinants of matrices
%! warning ("off", "gpulinalg:host-fallback", "local");
%! rand ("state", 6);
%! randn ("state", 6);
%! for trial = 1:12
%!   A = random_factor (5, 5, randi (4))([2, 1, 3:5](merge (trial > 6, 1:5, [2, 1, 3:5])),:);
%!   check_determinant (A, double (full (A)));
%!   check_determinant (gpuArray (A), double (full (A)));
%! endfor

%!test # rectangular factors of a square product, and a singular factor among tall ones
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for put = {@gpuArray, @(x) x}
%!   K = gpukronop (put{1} ([1, 2, 3; 4, 5, 7]), [1, 0; 2, 1; 0, 3]);
%!   assert (gather ([det(K), gpulogdet(K)]), [0, -Inf]);
%!   fail ("x = K \\ (1:6)';", "warning", "singular");
%!   assert_formed (x, pinv (gather (full (K))) * (1:6)', K);
%!   K = gpukronop (put{1} (magic (4) / 7), [1; 2]);
%!   lastwarn ("");
%!   assert_formed (K \ (1:8)', pinv (gather (full (K))) * (1:8)', K);
%!   assert (isempty (strfind (lastwarn (), "singular")));
%! endfor

%!test # terms that differ in one factor are one product
%! warning ("error", "gpulinalg:host-fallback", "local");
%! [A, B, C] = deal (gallery ("lehmer", 3), magic (3), [2, 1; 1, 3]);
%! for put = {@gpuArray, @(x) x}
%!   K = (gpukronop (put{1} (A), C) + 2 * gpukronop (sparse (B), put{1} (C + 0)) - 3 * gpukronop (eye (3), C)
%!        + gpukronop (A + 2 * B - 3 * eye (3), diag ([1, 2])));
%!   F = kron (A + 2 * B - 3 * eye (3), C + diag ([1, 2]));
%!   [X, r] = inv (K);
%!   assert_formed (X, inv (F), K);
%!   assert (gather (r), 1 / cond (F, 1), -1e-12);
%! endfor

%!warning <singular> gpukronop ([1, 2; 2, 4], magic (3)) \ ones (6, 1);
%!warning <singular> gpukronop (diag ([1, 0]), magic (3)) \ ones (6, 1);
%!warning <singular> gpukronsum ([1, -1; -1, 1], [1, -1; -1, 1]) \ ones (4, 1);
%!warning <singular> inv (gpukronop ([1, 2; 2, 4], magic (3)));

%!error <must be positive definite> chol (gpukronop ([2, 1; 1, 2], [1, 2; 2, 1]))
%!error <must be positive definite> chol (-gpukronop ([2, 1; 1, 2], [2, 1; 1, 2]))
%!error <factor is not Hermitian> chol (gpukronop ([2, 1; 1, 2], [2, 1; 0, 2]))
%!error id=Octave:nonconformant-args gpukronop (magic (3)) \ ones (2, 1)

## A later solve goes straight to the kept inverse, if the factors are square.
%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! A = [4, 1; 2, 5];
%! for B = {[3, 1, 0; 0, 2, 1; 1, 1, 4], [3, 1; 0, 2; 1, 1]}
%!   K = 2 * gpukronop (gpuArray (A), B{1});
%!   F = 2 * kron (A, B{1});
%!   for X = {(1:6)', [1; 0; 1; 1; 0; 0] > 0, single(magic (6)), sparse(1i * eye (6)), zeros(6, 0)}
%!     first = gather (K \ X{1});
%!     assert_same (K \ gpuArray (X{1}), first);
%!     assert (first, full (F \ X{1}), 1e-5);
%!   endfor
%!   fail ("K \\ gpuArray (ones (4, 1))", "nonconformant");
%!   assert (gather ((3 * K) \ gpuArray (F(:,1))), eye (columns (F))(:,1) / 3, 1e-14);
%! endfor
