## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The matrix exponential and Sylvester's equation.

## The error is measured in units of eps times the result's norm.
%!function assert_exponential (A, units, expected = expm (A))
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  for G = stored_forms (A)
%!    E = expm (G{1});
%!    assert (isgpuarray (E));
%!    assert_same (E, expected, units * eps (class (A)));
%!    assert_same (G{1}, A);
%!  endfor
%!endfunction

## Returns how many Schur forms came from the host.
%!function fallbacks = assert_sylvester (A, B, C)
%!  warning ("off", "gpulinalg:host-fallback", "local");
%!  before = __gpulinalg__ ("fallback_count");
%!  X = sylvester (A, B, C);
%!  fallbacks = __gpulinalg__ ("fallback_count") - before;
%!  assert (isgpuarray (X));
%!  [A, B, C, X] = gather (A, B, C, X);
%!  expected = sylvester (A, B, C);
%!  assert ({typeinfo(X), size(X)}, {typeinfo(expected), size(expected)});
%!  unit = eps (class (X));
%!  [A, B, C, X] = deal (double (A), double (B), double (C), double (X));
%!  assert (norm (A * X + X * B - C, "fro")
%!          <= 20 * unit * (norm (A, "fro") + norm (B, "fro")) * norm (X, "fro"));
%!endfunction

%!function H = hermitian (n, type)
%!  H = random_of_type (n, n, type);
%!  H += H';
%!endfunction

%!shared
%! randn ("state", 1);

%!test # every type, with no squaring, a few, and some saved
%! for type = 1:4
%!   for scale = [1e-9, 0.02, 0.3, 4]
%!     assert_exponential (scale * random_of_type (9, 9, type), 50 * (1 + 5 * scale));
%!   endfor
%! endfor
%! assert_exponential (randn (70) / 4, 200);
%! assert_exponential (ones (3) / 4, 4, eye (3) + expm1 (0.75) / 3);
%! assert_exponential (ones (3, "single") / 6, 4, single (eye (3) + expm1 (0.5) / 3));

%!test # more rows than a block has threads
%! x = randn (260, 1) / 16;
%! E = gather (expm (gpuArray (triu (x * x'))));
%! assert (E(end-9:end,end-9:end), expm (triu (x(end-9:end) * x(end-9:end)')), 1e-14);

%!test # other kinds, and Octave's diagonal results
%! A = randn (4);
%! for X = {sparse(A), triu(A), tril(A + 1i), eye(3)(:,[2, 3, 1]), diag([1, 2i]), full(diag ([1, 2])), ...
%!          zeros(3), 2, single(1i), []}
%!   assert_exponential (X{1}, 50);
%! endfor
%! assert_same (expm (gpuArray (A) * 1i * 1i), expm (-A), 50 * eps);
%! assert_same (expm (triu (gpuArray (A)))' * A, expm (triu (A))' * A, 50 * eps);

## Against exact answers, where a large norm could cost accuracy.
%!testif ; canUseGPU ()
%! assert_exponential ([0, 1e8; -1e-8, 0], 8, [cos(1), 1e8 * sin(1); -1e-8 * sin(1), cos(1)]);
%! assert_exponential ([0, 100; -100, 0], 400, [cos(100), sin(100); -sin(100), cos(100)]);
%! assert_exponential (1e3 * [1, 1; -1, -1], 1e4, eye (2) + 1e3 * [1, 1; -1, -1]);
%! assert (gather (expm (gpuArray ([1, 1e12; 0, -1]))), [e, 1e12 * sinh(1); 0, 1/e], -20 * eps);
%! assert (gather (expm (gpuArray ([-1e10, 1; 0, -1]))), [0, 1 / e / (1e10 - 1); 0, 1/e], -20 * eps);
%! assert (gather (expm (gpuArray ([-200, 1; 0, -200]))), exp (-200) * [1, 1; 0, 1], -1000 * eps);
%! assert (gather (expm (gpuArray (400 * ones (2)))), Inf (2));

%!testif ; canUseGPU () # a multiple of the identity costs no accuracy, and nothing overflows for it
%! H = [1, 2; 2, -1];
%! for shift = [1e4i, -80, 60 - 3e3i]
%!   assert_exponential (single (-1i * H + shift * eye (2)), 10, single (exp (shift) * expm (-1i * H)));
%! endfor
%! assert_exponential (H - 600 * eye (2), 10, exp (-600) * expm (H));
%! assert_exponential ([-2000, 1; 0, -700], 2000, [0, 1 / 1300; 0, 1] * exp (-700));

%!testif ; canUseGPU ()
%! for A = {[1, NaN; 1, 1], single([-Inf, 1; Inf, 1]), sparse([1i, Inf; 0, 1])}
%!   assert_same (expm (gpuArray (A{1})), NaN (2, class (A{1})));
%! endfor

%!test # what is left to Octave
%! guard = silence_warnings ();
%! for A = {[-Inf, 1; 0, 1], [-1e200, 1; 0, -1], speye(2), Inf}
%!   assert_same (expm (gpuArray (A{1})), expm (A{1}));
%! endfor

%!error <must be a square matrix> expm (gpuArray (ones (2, 3)))
%!error <must be a square matrix> expm (gpuArray (ones (4, 2, 2)))
%!error <must be a square matrix> expm (gpuArray (true (2)))

%!function hermitian_equations ()
%!  for type = 1:4
%!    A = gpuArray (hermitian (7, type));
%!    assert (assert_sylvester (A, hermitian (40, 5 - type), random_of_type (7, 40, type)), 0);
%!    assert (assert_sylvester (A, A.', randn (7)), 0);
%!    assert (assert_sylvester (A, triu (randn (35)) + 9 * eye (35), randn (7, 35)), 0);
%!  endfor
%!endfunction

%!testif ; canUseGPU ()
%! with_each_solver (@hermitian_equations);

%!function penalty_equations ()
%!  for penalty = [1e6, 1e12, 1e14]
%!    A = full (gallery ("tridiag", 20));
%!    A(1,1) = A(20,20) = penalty;
%!    X = 1 + rand (20);
%!    assert (gather (sylvester (gpuArray (A), A, A * X + X * A)), X, -1e-11);
%!  endfor
%!endfunction

%!testif ; canUseGPU ()
%! with_each_solver (@penalty_equations);

%!test # general coefficients of every type, on either side of the leaf's order
%! for type = 1:4
%!   for sizes = [5, 33, 3; 4, 2, 70]
%!     [m, n] = num2cell (sizes){:};
%!     count = assert_sylvester (random_of_type (m, m, type), gpuArray (randn (n)), randn (m, n));
%!     assert (count, 1 + canUseGPU ());
%!   endfor
%! endfor
%! assert_sylvester (randn (66), hermitian (34, 3), gpuArray (single (randn (34, 66)))');

%!test # one Schur form serves a matrix and its views
%! for type = [1, 3]
%!   A = gpuArray (random_of_type (34, 34, type));
%!   for B = {A, A', A.', conj(A)}
%!     assert (assert_sylvester (A, B{1}, randn (34)), 1);
%!   endfor
%!   assert (assert_sylvester (A', A, randn (34)), 1);
%! endfor

%!test # triangles need none
%! T = triu (random_of_type (37, 37, 3)) + 9 * eye (37);
%! for A = {T, T', diag(diag (T)), sparse(real (T))}
%!   for B = {T(1:33,1:33), T(1:3,1:3).', 2, true}
%!     count = assert_sylvester (gpuArray (A{1}), B{1}, randn (37, rows (B{1})));
%!     assert (count, 1 - canUseGPU ());
%!   endfor
%! endfor

%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! fail ("sylvester (gpuArray (magic (3)), 1, ones (3, 1))", "^schur: .*not done on the GPU");

%!test # a singular equation is perturbed as LAPACK does it
%! assert_same (sylvester (gpuArray (1), -1, 1), 1 / eps);
%! assert_same (sylvester (gpuArray ([1, 2; 0, 1]), -1, [1; 1]), sylvester ([1, 2; 0, 1], -1, [1; 1]),
%!              4 * eps);

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert (size (sylvester (gpuArray (zeros (0)), 1, zeros (0, 1))), size (sylvester ([], 1, zeros (0, 1))));
%! assert (all (isnan (gather (sylvester (gpuArray ([1, NaN; 0, 1]), 1, [1; 1]))(1))));

%!error <A must be a square matrix> sylvester (gpuArray (ones (2, 3)), ones (2), ones (2))
%!error <nonconformant> sylvester (ones (2), ones (2), gpuArray (ones (3)))

%!testif ; canUseGPU () && has_vendor_solver () # the small entries of a graded equation's solution
%! warning ("error", "gpulinalg:host-fallback", "local");
%! randn ("state", 1);
%! d = 1e-6 .^ linspace (0, 1, 10)';
%! for trial = 1:10
%!   [B, X] = deal (randn (10), randn (10));
%!   A = d .* (B * B' + 10 * eye (10)) .* d';
%!   A = (A + A') / 2;
%!   C = A * X + X * A;
%!   Y = gather (sylvester (gpuArray (A), A, C));
%!   assert (abs (A * Y + Y * A - C) <= 50 * eps * (abs (A) * abs (Y) + abs (Y) * abs (A)));
%! endfor
