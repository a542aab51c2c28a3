## SPDX-License-Identifier: GPL-3.0-or-later

## Solves, determinants and eigenvalues of sums of Kronecker products.

%!function T = second_difference (n, below = -1, above = -1)
%!  T = full (gallery ("tridiag", n, below, 2, above));
%!endfunction

%!function M = mass (n)
%!  M = full (gallery ("tridiag", n, 1, 4, 1)) / 6;
%!endfunction

## The backward errors of K \ B and B / K, and the determinant.
%!function check (K)
%!  F = double (gather (full (K)));
%!  unit = eps (underlyingType (K));
%!  B = randn (rows (F), randi (2)) * merge (rand () < 0.3, 1 + 1i, 1);
%!  for each = {K \ B, F; (B.' / K).', F.'}'
%!    [X, A] = each{:};
%!    assert ({isgpuarray(X), underlyingType(X), isreal(X)},
%!            {isgpuarray(K), underlyingType(K), isreal(F) && isreal(B)});
%!    X = double (gather (X));
%!    assert (norm (A * X - B, 1) <= 50 * unit * norm (A, 1) * norm (X, 1), "wrong solve with %s", disp (K));
%!  endfor
%!  [ours{1:2}] = gpulogdet (K);
%!  [theirs{1:2}] = gpulogdet (F);
%!  assert (double (gather ([ours{:}])), [theirs{:}], 20 * rows (F) * unit * (1 / rcond (F) + sqrt (rows (F))));
%!  assert (isreal (ours{2}) || ! isreal (F));
%!endfunction

## Well conditioned, and with eigenvalues near 1.  Some kinds have no basis of eigenvectors.
%!function A = any_factor (n, type)
%!  A = random_factor (n, n, type);
%!  [Q, ~] = qr (randn (n));
%!  jordan = eye (n) + diag (ones (n - 1, 1), 1) / 4;
%!  A = {A, A + A', jordan, jordan', Q * jordan * Q', 1i * jordan + 2 * eye(n)}{randi(6)};
%!  if (strcmp (typeinfo (A), "permutation matrix") || rcond (full (A)) < 0.1 || any (real (eig (A)) < 0))
%!    A = A / 8 + eye (n);
%!  endif
%!endfunction

%!function factors = any_factors (orders)
%!  types = merge (rand (size (orders)) < 1 / numel (orders), randi (4, size (orders)), 1);
%!  factors = arrayfun (@any_factor, orders, types, "UniformOutput", false);
%!  if (rand () < 0.7)
%!    factors{1} = gpuArray (factors{1});
%!  endif
%!endfunction

%!test # any two factors in each place: Kronecker sums, shifted products, and sums of two products
%! warning ("off", "gpulinalg:host-fallback", "local");
%! rand ("state", 1);
%! randn ("state", 1);
%! for trial = 1:24
%!   count = 2 + mod (trial, 3);
%!   orders = randi ([1, floor(200 ^ (1 / count))], 1, count);
%!   [A, B] = deal (any_factors (orders), any_factors (orders));
%!   I = eye (prod (orders));
%!   check (gpukronsum (A{:}) + 0.5 * I);
%!   check (-2 * gpukronop (A{:}) - I);
%!   check (gpukronop (A{:}) + 3 * gpukronop (B{:}));
%!   check (gpukronop (A{1}, gpukronsum (B{2:end})) + gpukronop (A{1}, eye (prod (orders(2:end)))));
%! endfor

%!test # substitution over several modes, in every order of diagonal and triangular ones
%! warning ("off", "gpulinalg:host-fallback", "local");
%! randn ("state", 2);
%! [U, H] = deal (@(n) second_difference (n, 0, -1), @second_difference);
%! for factors = {{U(34), U(35)'}, {U(3), U(12)', U(13)}, {H(4), U(5), H(9)}, {U(6), H(5), U(3)', H(3)}, ...
%!                {H(2), U(130)}, repmat({U(2)}, 1, 9)}
%!   check (gpuArray (gpukronsum (factors{1}{:})));
%!   check (gpuArray (gpukronop (factors{1}{:})) + eye (prod (cellfun (@rows, factors{1}))));
%! endfor

%!testif ; has_vendor_solver () || ! canUseGPU () # Hermitian pairs stay on the device
%! warning ("error", "gpulinalg:host-fallback", "local");
%! randn ("state", 3);
%! [K, M] = deal (gpuArray (sparse (second_difference (7))), gpuArray (sparse (mass (7))));
%! check (gpukronop (K, M) + gpukronop (M, K));
%! check (gpukronop (K, M, M) + gpukronop (M, K, M) + gpukronop (M, M, K) + 3 * gpukronop (M, M, M));
%! check (gpukronop (K, -M) - gpukronop (M, K));
%! check (gpukronop (gpuArray (second_difference (50)), mass (3)) + gpukronop (mass (50), second_difference (3)));
%! t = linspace (0, 1, 12);
%! tasks = [1; 2i; 3] * [1, -2i, 3];
%! kernel = gpuArray (exp (-20 * (t - t') .^ 2));
%! noise = gpukronop (diag ([0.1, 0.2, 0.3]), eye (12));
%! check (gpukronop (tasks, kernel) + noise);
%! check (gpukronop (single (tasks), kernel) + noise + 0.1 * eye (36));
%! check (eye (49) - gpukronop (M, M));

%!testif ; has_vendor_solver () || ! canUseGPU () # Hermitian up to rounding
%! warning ("error", "gpulinalg:host-fallback", "local");
%! randn ("state", 4);
%! [Q, ~] = qr (randn (12));
%! A = (Q * diag (1:12)) * Q';
%! A(1,2) += 100 * eps;
%! K = gpukronsum (gpuArray (A), A) + eye (144);
%! check (K);
%! [V, D] = eig (K);
%! assert (isreal (D));
%! assert_formed (V' * V, eye (144), K);

%!test # an asymmetry that is below the rounding of a penalty is no rounding
%! warning ("off", "gpulinalg:host-fallback", "local");
%! A = second_difference (12, -1.01, -0.99);
%! A([1, end]) = 1e13;
%! K = gpukronsum (gpuArray (A), A);
%! assert (gather (K \ ones (144, 1)), gather (full (K)) \ ones (144, 1), -1e-13);
%! assert (gather (gpulogdet (K)), gpulogdet (gather (full (K))), -1e-13);

%!test # convection, from well conditioned eigenvectors to useless ones
%! warning ("off", "gpulinalg:host-fallback", "local");
%! randn ("state", 5);
%! for wind = [0.01, 0.6, 0.9, 0.99, 1, 3]
%!   C = gpuArray (second_difference (7, -1 - wind, -1 + wind));
%!   check (gpukronsum (C, C, C'));
%!   check (gpukronop (C, mass (7)) + gpukronop (mass (7), C));
%!   check (gpukronop (C(1:6,1:6) / 4, C / 4) - eye (42));
%! endfor

%!test # real factors with complex eigenvalues, and real and complex right-hand sides in turn
%! warning ("off", "gpulinalg:host-fallback", "local");
%! randn ("state", 9);
%! A = arrayfun (@(n) gpuArray (randn (n) + 8 * eye (n)), [9, 8, 5], "UniformOutput", false);
%! for K = {gpukronsum(A{:}), gpukronsum(A{1}', mass (4), sparse (A{3})), gpukronop(A{1:2}) + gpukronop(mass (9), A{2}')}
%!   F = gather (full (K{1}));
%!   b = randn (rows (F), 1);
%!   for B = {b, [b, 1i * b], b}
%!     assert_formed (K{1} \ B{1}, F \ B{1}, K{1});
%!     assert_formed (B{1}' / K{1}, B{1}' / F, K{1});
%!   endfor
%! endfor

%!test # neither factor of a pair has an inverse
%! warning ("off", "gpulinalg:host-fallback", "local");
%! randn ("state", 6);
%! [Q, Z] = deal (orth (randn (4)), orth (randn (4)));
%! for corner = [0, 1]
%!   A = Q * [0, 1, 0, 0; 0, 1, corner, 0; 0, 0, 1, 0; 0, 0, 0, 2] * Z;
%!   B = Q * diag ([1, 1, 1, 0]) * Z;
%!   check (gpukronop (gpuArray (A), [2, 1; -1, 3]) + gpukronop (B, [1, 0; 2, 1]));
%! endfor

%!test # eigenvalues and eigenvectors of general factors
%! warning ("off", "gpulinalg:host-fallback", "local");
%! randn ("state", 7);
%! for put = {@gpuArray, @(x) x}
%!   factors = {put{1}(randn (3)), diag([1, 2i]), eye(2), sparse(randn (4))};
%!   for K = {gpukronsum(factors{:}), 2i * gpukronop(factors{:}) + eye(48), gpukronsum(factors{[1, 4]})}
%!     F = gather (full (K{1}));
%!     assert_formed (sort (abs (eig (K{1}))), sort (abs (eig (F))), K{1});
%!     [V, D] = eig (K{1});
%!     assert_formed (full (V) * D, F * gather (full (V)), K{1});
%!     assert_formed (vecnorm (full (V)), ones (1, rows (F)), K{1});
%!   endfor
%! endfor

%!test # graded factors
%! warning ("off", "gpulinalg:host-fallback", "local");
%! [A, M] = deal (second_difference (20), mass (20));
%! A([1, end]) = 1e10;
%! for K = {gpukronsum(A, A), gpukronsum(gpuArray (A), A), gpukronop(gpuArray (A), M) + gpukronop(M, A)}
%!   F = gather (full (K{1}));
%!   assert (gather (K{1} \ ones (400, 1)), F \ ones (400, 1), -2e-14);
%!   ## Columns that vanish or overflow do not end the refinement of the others.
%!   for other = [0, Inf, NaN, 1e150, 10 .^ (106.5:0.25:107.5)]
%!     X = gather ((1e-200 * K{1}) \ repmat ([1, other], 400, 1));
%!     assert (X(:,1), F \ repmat (1e200, 400, 1), -2e-14);
%!   endfor
%!   X = gather ((1e200 * K{1}) \ repmat ([1, 1e-124], 400, 1));
%!   assert (X(:,1), F \ repmat (1e-200, 400, 1), -2e-14);
%!   assert (gather (gpulogdet (K{1})), gpulogdet (F), -1e-14);
%! endfor

%!test # graded factors of an operator too large to be formed
%! warning ("off", "gpulinalg:host-fallback", "local");
%! n = 30;
%! [C, M] = deal (second_difference (n, -1.3, -0.7), mass (n));
%! fem = @(C, M) gpukronop (gpuArray (C), M, M) + gpukronop (M, C, M) + gpukronop (M, M, C);
%! d = logspace (0, -2, n)';
%! assert (gather (gpulogdet (fem (d .* C .* d', d .* M .* d'))),
%!         gather (gpulogdet (fem (C, M))) + 6 * n^2 * sum (log (d)), -1e-11);
%! d .^= 5;
%! fail ("gpulogdet (fem (d .* C .* d', d .* M .* d'))", "too badly scaled");
%! A = d .* (C - 2 * eye (n));  # singular to working precision, and I + kron (A, A, A) is not
%! lambda = eig (A);
%! assert (gather (gpulogdet (gpukronop (gpuArray (A), A, A) + eye (n^3))),
%!         sum (log (abs (1 + kron (lambda, lambda, lambda)))), 1e-10);

%!test # graded factors are not refused if their small eigenvalues are accurate, or do not matter
%! warning ("off", "gpulinalg:host-fallback", "local");
%! randn ("state", 1);
%! n = 30;
%! A = logspace (0, -20, n)' .* (randn (n) + 10 * eye (n));
%! lambda = eig (A);
%! assert (gather (gpulogdet (gpukronsum (gpuArray (A), A, A))),
%!         sum (log (abs (lambda + lambda.' + reshape (lambda, 1, 1, n)))(:)), -1e-12);
%! A = 1e-20 * randn (n);
%! A([1, end]) = 0.5;
%! assert (gather (gpulogdet (gpukronop (gpuArray (A), A, A) + eye (n^3))), 8 * log (1.125), 1e-10);

%!test # graded factors whose small eigenvalues are lost
%! warning ("off", "gpulinalg:host-fallback", "local");
%! randn ("state", 1);
%! for penalty = [1e8, 1e12, 1e20]
%!   [A, B] = deal (randn (12) + 4 * eye (12), second_difference (12, -1.3, -0.7));
%!   [A([1, end]), B([1, end])] = deal (penalty);
%!   D = diag (logspace (0, -12, 12));
%!   for K = {gpukronsum(A, B), gpukronsum(gpuArray (A), A'), gpukronop(B, D) + gpukronop(D, gpuArray (A))}
%!     [ours{1:2}] = gpulogdet (K{1});
%!     [theirs{1:2}] = gpulogdet (gather (full (K{1})));
%!     assert (gather ([ours{:}]), [theirs{:}], 1e-10);
%!   endfor
%! endfor

%!test # scales that only the whole operator has in range
%! warning ("off", "gpulinalg:host-fallback", "local");
%! [T, M, b] = deal (second_difference (4), mass (4), (1:16)');
%! x = (kron (T, M) + kron (M, T)) \ b;
%! for s = [1e-290, 1e290]
%!   K = gpukronop (gpuArray (s * T), M) + gpukronop (M, s * T);
%!   assert (gather (K \ b) * s, x, -1e-14);
%!   assert (gather (gpulogdet (K)), 16 * log (s) + gpulogdet (kron (T, M) + kron (M, T)), -1e-14);
%!   assert (gather (eig (s * gpukronsum (T, M))) / s, sort ((eig (T) + eig (M)')(:)), -1e-14);
%! endfor

## Warnings

%!function assert_warns (K)
%!  for put = {@gpuArray, @(x) x}
%!    A = put{1} (K);
%!    b = ones (rows (K), 1);
%!    for code = {"A \\ b;", "A \\ b;", "b' / A;"}  # a later solve warns too
%!      fail (code{1}, "warning", "singular");
%!    endfor
%!  endfor
%!endfunction

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! H = hilb (5);
%! assert_warns (gpukronop (H, H, H, H));
%! fail ("inv (gpukronop (H, H, H, H));", "warning", "singular");
%! fail ("inv (gpukronop (gpuArray (diag ([1, 0])), H));", "warning", "singular");
%! assert_warns (gpukronop (diag ([1, 1e-20]), magic (3)));
%! assert_warns (0 * gpukronop (H, H));
%! fail ("gpukronop (0, 2) \\ 1;", "warning", "singular");
%! assert_warns (gpukronop (gallery ("tridiag", 130, -1, 1, -2), H));
%! assert_warns (gpukronop (sparse (2:130, 2:130, 1) + sparse (2, 3, 1, 130, 130) + sparse (3, 2, 2, 130, 130), H));
%! assert_warns (gpukronop (H, gpukronsum (H, H) + 1e-9 * eye (25), H, H));
%! assert_warns (gpukronsum (0.01 * eye (6) + diag (ones (5, 1), 1), 0.01 * eye (7) + diag (ones (6, 1), 1)));
%! assert_warns (gpukronsum ([1, NaN; NaN, 1], H));
%! rand ("state", 8);
%! for n = [5, 9, 20, 40]
%!   W = rand (n);
%!   L = diag (sum (W + W')) - W - W';
%!   assert_warns (gpukronsum (L, L));
%!   assert_warns (gpukronsum (L(:,:) / 3, single (second_difference (3) - diag ([1, 0, 1]))));
%!   assert_warns (gpukronsum (diag (sum (W)) - W, L));
%! endfor

%!testif ; ! canUseGPU () # rounding moves the zero eigenvalue of a complete graph well above eps
%! L = single (250 * eye (250) - 1);
%! assert_warns (gpukronsum (L, L));

%!test # no warning where the condition is only large
%! warning ("off", "gpulinalg:host-fallback", "local");
%! warning ("error", "Octave:singular-matrix", "local");
%! warning ("error", "Octave:nearly-singular-matrix", "local");
%! H = gpuArray (hilb (5));
%! for K = {gpukronop(H, H), gpukronop(H, H, H) + 1e-13 * eye(125), gpukronop(1e-100 * H, 1e-100 * H)}
%!   assert (all (isfinite (K{1} \ ones (rows (K{1}), 1))));
%! endfor

## Work on the host

%!testif ; canUseGPU () # is reported, once for each factor
%! C = gpuArray (second_difference (6, -1.3, -0.7));
%! S = gpuArray (gallery ("tridiag", 130, -1, 4, -2));
%! for K = {gpukronsum(C, C), gpukronop(S, [2, 1; 1, 2])}
%!   b = ones (rows (K{1}), 1);
%!   warning ("error", "gpulinalg:host-fallback", "local");
%!   fail ("K{1} \\ b", "mldivide: not done on the GPU, because only the host has");
%!   gather (K{1}) \ b;
%!   warning ("off", "gpulinalg:host-fallback");
%!   K{1} \ b;
%!   warning ("error", "gpulinalg:host-fallback");
%!   assert_formed ((3 * K{1}) \ b, gather (full (3 * K{1})) \ b, K{1});
%! endfor

%!testif ; canUseGPU () && has_vendor_solver () # a new shift, or a warning, moves no vector
%! A = gpuArray (hilb (12));
%! K = gpukronop (A, A, A);
%! b = ones (12^3, 1, "gpuArray");
%! (K + eye (12^3)) \ b;
%! K += 1e-17 * gpukronop (eye (12^3));
%! before = __gpulinalg__ ("traffic");
%! fail ("K \\ b;", "warning", "singular");
%! after = __gpulinalg__ ("traffic");
%! assert (after.downloaded_bytes + after.uploaded_bytes - before.downloaded_bytes - before.uploaded_bytes < 500);

## Memory

%!testif ; canUseGPU () && has_vendor_solver () # a later solve takes two vectors of work space
%! for orders = {[12, 12, 12, 12], [130, 130]}
%!   factors = arrayfun (@(n) gpuArray (mass (n)), orders{1}, "UniformOutput", false);
%!   b = ones (prod (orders{1}), 1, "gpuArray");
%!   for K = {gpukronop(factors{:}), gpukronop(factors{:}) + eye(rows (b))}
%!     K{1} \ b;
%!     assert (extra_device_bytes (@() K{1} \ b) <= 2 * sizeof (b) + 4096);
%!   endfor
%! endfor

%!test # an operator of host factors solves after a reset, which takes its method
%! run_child ({"warning ('off', 'gpulinalg:host-fallback');"
%!             "K = gpukronsum (magic (3), [2, 1; 0, 2]) + 10 * eye (6);"
%!             "x = gather (K \\ gpuArray ((1:6)'));"
%!             "reset (gpuDevice ());"
%!             "assert (K \\ (1:6)', x, -1e-14);"
%!             "assert (K * x, (1:6)', -1e-14);"});

%!test # a factor's form serves only with the partner that it was made for
%! warning ("off", "gpulinalg:host-fallback", "local");
%! partners = {gpuArray(mass (4)), gpuArray(mass (4) ^ 2), eye(4)};
%! T = gpuArray (second_difference (4)) + 0;
%! for change = 1:2
%!   for M = partners
%!     check (gpukronop (T, M{1}) + gpukronop (M{1}, T));
%!   endfor
%!   T(1) += 1;
%! endfor

## What has no structure

%!test
%! [X, Z] = deal ([0, 1; 1, 0], [1, 0; 0, -1]);
%! chain = gpukronsum (X, X, X) + gpukronop (Z, Z, eye (2)) + gpukronop (eye (2), Z, Z);
%! for K = {chain, gpukronop(X, Z) + diag(1:4), gpukronop(ones (3, 2), X) + gpukronop([1, 0; 0, 1; 1, 2], Z)}
%!   fail ("K{1} \\ ones (rows (K{1}), 1)", "two different square factors in each place; use pcg");
%! endfor
%!error id=gpulinalg:not-structured eig (gpukronop (magic (3), [1, 2; 3, 5]) + gpukronop (hilb (3), hilb (2)))
%!error <eig: matrix contains Inf or NaN> eig (gpukronsum ([1, Inf; 0, 1], magic (3)))
