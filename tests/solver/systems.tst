## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## \ and / with any full matrix, inverses, determinants and condition estimates.

%!function [x, id] = with_warning (f, varargin)
%!  lastwarn ("", "");
%!  evalc ("x = f (varargin{:});");
%!  [~, id] = lastwarn ();
%!endfunction

%!function y = second_output (f, varargin)
%!  [~, y] = f (varargin{:});
%!endfunction

## Square, tall and wide, of full rank
%!function check_solves ()
%!  for setting = [5, 5, 1, 1; 4, 4, 3, 1; 4, 4, 1, 4; 7, 3, 4, 2; 3, 6, 3, 3; 4, 1, 1, 3; 1, 3, 2, 1]'
%!    A = with_spectrum ("even", setting(1), setting(2), setting(3));
%!    B = random_of_type (setting(1), 2, setting(4));
%!    tol = 100 * eps (class (A \ B));
%!    assert_every_form (@mldivide, tol, A, B);
%!    assert_same (B' / gpuArray (A)', B' / A', tol);
%!  endfor
%!  A = [0, 2, 1; 1, 1, 0; 3, 0, 1];
%!  for B = {[true; false; true], sparse([1; 0; 2]), diag(1:3), eye(3)(:, [2, 3, 1]), zeros(3, 0)}
%!    for divisor = {A, A > 0, A + A'}
%!      assert_same (gpuArray (divisor{1}) \ B{1}, divisor{1} \ B{1}, 1e-14);
%!    endfor
%!  endfor
%!  assert_same (gpuArray (zeros (3, 0)) \ A, zeros (0, 3));
%!  assert_same (gpuArray (zeros (0, 2)) \ zeros (0, 3), zeros (2, 3));
%!endfunction
%!testif ; canUseGPU ()
%! with_each_solver (@check_solves);

%!function check_backward_errors ()
%!  warning ("off", "Octave:nearly-singular-matrix", "local");
%!  type = 0;
%!  for dims = [7, 7; 9, 5; 4, 8]'
%!    for kind = {"graded", "clustered", "huge", "tiny"}
%!      A = with_spectrum (kind{1}, dims(1), dims(2), mod (type++, 3) + 1);
%!      b = A * randn (dims(2), 1);
%!      x = gather (gpuArray (A) \ b);
%!      assert_residual (A * x, b, norm (A, 1) * norm (x, 1));
%!    endfor
%!  endfor
%!endfunction
%!testif ; canUseGPU ()
%! with_each_solver (@check_backward_errors);

%!function check_minimum_norm ()
%!  for A = {with_spectrum("deficient", 8, 5, 1), with_spectrum("deficient", 4, 7, 4), ...
%!           ones(40, 30), zeros(3, 2), [1, 0; 2, 0; 3, 0]}
%!    b = randn (rows (A{1}), 2);
%!    [x, id] = with_warning (@mldivide, gpuArray (A{1}), b);
%!    assert_same (x, pinv (A{1}) * b, 100 * eps (class (A{1})));
%!    assert (id, "");
%!  endfor
%!endfunction
%!testif ; canUseGPU ()
%! with_each_solver (@check_minimum_norm);

## Small singular values that are real, beside ones that are not.
%!function check_badly_scaled_fits ()
%!  t = 1.7e9 + linspace (0, 1e6, 2000)';
%!  y = 5 + (t - 1.7e9) * 1e-6;
%!  assert (gather (gpuArray ([t.^0, t]) \ y), [-1695; 1e-6], -1e-11);
%!  assert (gather (gpuArray ([t.^0, t, t.^2]) \ (1 + (y - 5) .^ 2)), [1 + 1700^2; -34e-4; 1e-12], -1e-6);
%!  group = mod ((1:2000)', 2);
%!  assert (gather (gpuArray ([t.^0, group, 1 - group, t]) \ y), [-1130; -565; -565; 1e-6], -1e-3);
%!  assert (gather (gpuArray ([t.^0, t]') \ [1; mean(t)]), ones (2000, 1) / 2000, -1e-9);
%!  A = [randn(300, 3); 1e15 * [1, 2, 3]];
%!  assert (gather (gpuArray (A) \ (A * [1; 1; 1])), [1; 1; 1], 1e-2);
%!  A = single (randn (300, 3) .* [1e-25, 1, 1e12]);
%!  assert (gather (gpuArray (A) \ (A * [1e25; 1; 1e-12])), single ([1e25; 1; 1e-12]), -1e-5);
%!  assert (gather (gpuArray (ones (2000, 3)) \ y), repmat (mean (y) / 3, 3, 1), -1e-12);
%!endfunction
%!testif ; has_vendor_solver ()
%! with_each_solver (@check_badly_scaled_fits);

## The eliminations of these are exact, so that every library meets the same pivots.
%!function check_singular_matrices ()
%!  for A = {[1, 2; 2, 4], single([1, 2i; 2, 4i]), [1, 2; 0, 0], zeros(2), ...
%!           [1, 1; 1, 1 + eps], [2, 1; 2, 1 + eps], [1, 1; 0, 2^-60]}
%!    for f = {@(A) A \ [1; 3], @(A) [1, 3] / A, @inv, @det, @rcond}
%!      [expected, warned] = with_warning (f{1}, A{1} + 0);  # Octave warns of a value only once
%!      [x, id] = with_warning (f{1}, gpuArray (A{1}));
%!      assert (strcmp (id, warned), "%s of %s: %s", func2str (f{1}), mat2str (A{1}), id);
%!      assert_same (x, expected, merge (isequal (f{1}, @rcond), 0.5, 1e-6));
%!    endfor
%!    [~, id] = with_warning (@second_output, @inv, gpuArray (A{1}));
%!    assert (id, "");
%!  endfor
%!endfunction
%!testif ; canUseGPU ()
%! with_each_solver (@check_singular_matrices);

%!function check_inverses ()
%!  for type = 1:4
%!    A = with_spectrum ("even", 5, 5, type);
%!    tol = 200 * eps (class (A));
%!    kinds = {A, A' * A, triu(A + 2 * eye (5)), tril(A + 2 * eye (5))};
%!    for M = kinds(unique ([1, type]))
%!      for f = {@inv, @det, @(A) A ^ -3}
%!        assert_every_form (f{1}, tol, M{1});
%!      endfor
%!      ## An estimate of the inverse's norm is never too large, and seldom 3 times too small.
%!      for r = [gathered_outputs(@rcond, M{1}), gather(second_output (@inv, gpuArray (M{1})))]
%!        assert (r * cond (M{1}, 1), cast (2, class (A)), 1.001);
%!      endfor
%!    endfor
%!    assert_every_form (@cholinv, tol, A' * A);
%!    assert_every_form (@chol2inv, tol, A - diag (diag (A) - 2));
%!    assert (ishermitian (gather (inv (gpuArray (A' * A)))));
%!  endfor
%!  kinds = {diag([2, -4, 1 + 2i]), eye(3)(:, [2, 3, 1]), [0, 2; 4, 0], single([0, 2; 4i, 0]), ...
%!           single(diag ([2, 4]))};
%!  assert_on_device ({@inv, @(A) A ^ -2, @(A) A ^ -1, @(A) A ^ 0, @(A) A ^ 1, @det, @rcond},
%!                    kinds, 4);
%!  assert_on_device ({@det}, {eye(4)(:, [2, 3, 4, 1]), eye(5)([2, 1, 4, 3, 5], :)});
%!  assert_on_device ({@(A) A ^ single(-1)}, {[0, 2; 4, 0]});
%!endfunction
%!testif ; canUseGPU ()
%! with_each_solver (@check_inverses);

%!function check_wide_determinant ()
%!  A = diag ([1e200, 1e200, 1e-200, -1e-200]) * eye (4)(:, [2, 1, 3, 4]);
%!  assert_same (det (gpuArray (full (A))), 1, 1e-14);
%!  assert_same (det (gpuArray ([0, 1e200; 1e200, 0])), -Inf);
%!endfunction
%!testif ; canUseGPU () # only the whole product of the pivots may overflow
%! with_each_solver (@check_wide_determinant);

%!function check_linsolve ()
%!  A = with_spectrum ("even", 4, 4, 1) + 3 * eye (4);
%!  b = random_of_type (4, 2, 1);
%!  for options = {struct(), struct("TRANSA", true), struct("UT", true), ...
%!                 struct("LT", true, "TRANSA", 1), struct("UT", false)}
%!    assert_same (linsolve (gpuArray (A), b, options{1}), linsolve (A, b, options{1}), 1e-13);
%!  endfor
%!  assert_same (linsolve (A' * A, gpuArray (b), struct ("POSDEF", true)), (A' * A) \ b, 1e-13);
%!  for part = {A(:, 1:3), [A, b]}
%!    assert_same (linsolve (gpuArray (part{1}), b, struct ("UT", true)), triu (part{1}) \ b, 1e-13);
%!  endfor
%!  assert_same (second_output (@linsolve, gpuArray (A), b), rcond (A), 0.5);
%!  assert_same (second_output (@linsolve, gpuArray (A(:, 1:2)), b), 0);
%!endfunction
%!testif ; canUseGPU ()
%! with_each_solver (@check_linsolve);

%!test # on the host too, only the declared triangle counts, and a trapezoid is not overrun
%! guard = silence_warnings ();
%! for A = {[4, 9; 1, 2; 2, 7], [4, 9, 8; 1, 2, 7], [4, 9; 1, 0], [4, 9; 1, 2], [4, 9; NaN, 2; 1, 1]}
%!   [A, L] = deal (A{1}, tril (A{1}));
%!   [b, c] = deal (ones (rows (A), 1), ones (columns (A), 1));
%!   assert_same (linsolve (gpuArray (A), b, struct ("LT", true)), L \ b, 1e-14);
%!   assert_same (linsolve (A, gpuArray (c), struct ("LT", true, "TRANSA", true)), (L' + 0) \ c, 1e-14);
%!   assert_same (gpuArray (matrix_type (A, "lower")) \ b, L \ b, 1e-14);
%!   assert_same (gpuArray (c') / matrix_type (A, "lower"), c' / L, 1e-14);
%! endfor
%! assert_same (inv (gpuArray (matrix_type ([4, 9; 1, 2], "lower"))), inv ([4, 0; 1, 2]));

%!test # what Inf and NaN lead to depends on Octave's LAPACK, which is left to say
%! warning ("off", "gpulinalg:host-fallback", "local");
%! restore = small_on_host ("0");
%! for A = {[1, 2; NaN, 4], single([1, Inf; 3i, 4]), [Inf, 1; 1, 2]}
%!   for f = {@(A) A \ [1; 2], @(A) [A; 1, 1] \ [1; 2; 3], @inv, @det, @rcond, @lu, @qr}
%!     [expected, warned] = with_warning (f{1}, A{1} + 0);
%!     [x, id] = with_warning (f{1}, gpuArray (A{1}));
%!     assert_same (x, expected);
%!     assert (id, warned);
%!   endfor
%! endfor

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for f = {@inv, @det, @rcond, @cholinv, @chol2inv, @(A) A ^ -1, @(A) A \ A}
%!   assert_same (f{1} (gpuArray ([])), f{1} ([]));
%! endfor

%!error <square> inv (gpuArray (ones (2, 3)))
%!error <square> det (gpuArray (ones (2, 3)))
%!error <square> rcond (gpuArray (ones (2, 3)))
%!error <positive definite> cholinv (gpuArray ([1, 2; 2, 1]))
%!error <nonconformant> gpuArray (magic (3)) \ [1; 2]
%!error <nonconformant> linsolve (gpuArray (magic (3)), [1; 2])
%!error <OPTS must be a struct> linsolve (gpuArray (magic (3)), [1; 2; 3], "UT")

## The factors that are kept

%!function check_kept_factors ()
%!  A = with_spectrum ("even", 6, 6, 3);
%!  b = randn (6, 1);
%!  for M = {A, A' * A, A(:, 1:3), [ones(6, 1), zeros(6, 5)]}
%!    live = __gpulinalg__ ("live_bytes");
%!    X = M{1};
%!    G = gpuArray (X);
%!    uses = {@(A) A \ b, @(A) conj(A) \ b, @(A) b' / A', @(A) A \ single(b), @(A) b(1:columns (A))' / A};
%!    for pass = 1:2
%!      for f = uses
%!        assert_same (with_warning (f{1}, G), with_warning (f{1}, X), 1e-5);
%!      endfor
%!      G(1, 2) = X(1, 2) = X(1, 2) + 0.5;
%!    endfor
%!    clear G;
%!    assert (__gpulinalg__ ("live_bytes"), live);
%!  endfor
%!endfunction
%!testif ; canUseGPU () # views and precisions do not mix them up, and they go with the value
%! with_each_solver (@check_kept_factors);

%!testif ; canUseGPU () # a second solve neither factors nor estimates
%! b = gpuArray ((1:5)');
%! for A = {magic(5), pascal(5), magic(5)(:, 1:3)}
%!   G = gpuArray (A{1});
%!   assert (downloaded_by (@() G \ b) > 0);
%!   assert (downloaded_by (@() G \ b), 0);
%! endfor

%!testif ; canUseGPU () # a second solve warns again
%! G = gpuArray ([2, 1; 2, 1 + eps]);
%! for k = 1:2
%!   [~, id] = with_warning (@mldivide, G, [1; 2]);
%!   assert (id, "Octave:nearly-singular-matrix");
%! endfor
