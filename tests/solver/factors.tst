## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## lu, qr, eig and svd, and the functions built on singular values.  Vectors are defined only up to
## sign, so they are judged by residuals.

## Each kind of spectrum meets each size, and the types take turns.
%!function on_hard_matrices (name, sizes, varargin)
%!  turn = 0;
%!  for dims = sizes'
%!    for kind = {"even", "graded", "clustered", "deficient", "zero", "huge", "tiny"}
%!      type = mod (turn++, 4) + 1;
%!      try
%!        assert_decomposes (name, with_spectrum (kind{1}, dims{:}, type), varargin{:});
%!      catch failure
%!        error ("%s, %d rows, type %d: %s", kind{1}, dims{1}, type, failure.message);
%!      end_try_catch
%!    endfor
%!  endfor
%!endfunction

%!shared sizes
%! sizes = {6, 6; 9, 4; 3, 7; 5, 1; 1, 4};

%!testif ; canUseGPU ()
%! with_each_solver (@on_hard_matrices, "lu", sizes);
%!testif ; canUseGPU ()
%! with_each_solver (@on_hard_matrices, "qr", sizes);
%! with_each_solver (@on_hard_matrices, "qr", sizes(2:3, :), 0);
%!testif ; canUseGPU ()
%! with_each_solver (@on_hard_matrices, "eig", {2, "hermitian"; 5, "hermitian"; 8, "hermitian"});
%!testif ; canUseGPU ()
%! with_each_solver (@on_hard_matrices, "svd", sizes(1:4, :));
%! with_each_solver (@on_hard_matrices, "svd", sizes(2:3, :), "econ");

## The forms of lu
%!function y = output (k, count, f, varargin)
%!  [outputs{1:count}] = f (varargin{:});
%!  y = outputs{k};
%!endfunction
%!function check_lu_forms ()
%!  for A = {random_of_type(4, 4, 3), random_of_type(5, 3, 2), [1, 2, 3], [true, false; true, true]}
%!    for f = {@lu, @(A) output(1, 2, @lu, A), @(A) output(3, 3, @lu, A), ...
%!             @(A) output(3, 3, @lu, A, "vector")}
%!      assert_every_form (f{1}, 1e-5, A{1});
%!    endfor
%!  endfor
%!endfunction
%!testif ; canUseGPU ()
%! with_each_solver (@check_lu_forms);

## The forms of qr.  The libraries choose LAPACK's signs, but do not promise to.
%!function check_qr_forms ()
%!  for A = {random_of_type(5, 3, 3), random_of_type(2, 4, 2)}
%!    B = cast (randn (rows (A{1}), 2), class (A{1}));
%!    for option = {{}, {0}}
%!      assert_every_form (@(A) abs (qr (A, option{1}{:})), 1e-5, A{1});
%!      [C, R] = gathered_outputs (@qr, A{1}, B, option{1}{:});
%!      assert_residual (R' * C, A{1}' * B);
%!    endfor
%!  endfor
%!endfunction
%!testif ; canUseGPU ()
%! with_each_solver (@check_qr_forms);

## The forms of eig, and definite pairs
%!function check_eig_forms ()
%!  A = with_spectrum ("even", 4, "hermitian", 3);
%!  for f = {@eig, @(A) eig(A, "matrix"), @(A) eig(A, "nobalance", "vector"), ...
%!           @(A) output(2, 2, @eig, A, "vector"), @(A) abs(output (3, 3, @eig, A))}
%!    assert_every_form (f{1}, 1e-12, A);
%!  endfor
%!  assert_on_device ({@eig, @svd}, {diag([3, 1, 2]), sparse([2, 0; 0, 1]), single(7)}, 4);
%!  for types = [1, 3, 2, 2; 1, 1, 4, 1]
%!    A = with_spectrum ("graded", 5, "hermitian", types(1));
%!    M = with_spectrum ("even", 5, 5, types(2));
%!    B = M' * M;
%!    [V, D] = gathered_outputs (@eig, A, B);
%!    assert_residual (A * V, B * V * D, norm (A, 1));
%!    assert_residual (V' * B * V, eye (5));
%!    assert_every_form (@(A, B) eig (A, B, "chol"), 100 * eps (class (V)), A, B);
%!  endfor
%!endfunction
%!testif ; canUseGPU ()
%! with_each_solver (@check_eig_forms);

%!function check_real_vectors ()
%!  A = (gpuArray ([2, 1; 1, 3]) * 1i) * -1i;
%!  assert (isreal (output (1, 2, @eig, A)) && isreal (output (1, 3, @svd, A)));
%!endfunction
%!testif ; canUseGPU () # a complex result that is real counts as real
%! with_each_solver (@check_real_vectors);

%!function check_singular_value_functions ()
%!  for setting = {"even", 5, 5, 1; "deficient", 6, 4, 3; "deficient", 4, 7, 2; "zero", 2, 3, 4}'
%!    A = with_spectrum (setting{:});
%!    tol = 100 * eps (class (A));
%!    G = gpuArray (A);
%!    assert_every_form (@pinv, tol, A);
%!    assert_same (pinv (G, 1.8), pinv (A, 1.8), tol);
%!    assert_same (norm (G), norm (A), tol);
%!    assert ([rank(G), rank(G, 1.8), rank(G, gpuArray (3))], [rank(A), rank(A, 1.8), 0]);
%!    N = gathered_outputs (@null, A);
%!    Q = gathered_outputs (@orth, A);
%!    assert_residual (N * N', null (A) * null (A)', 1);
%!    assert_residual (Q * Q', orth (A) * orth (A)', 1);
%!  endfor
%!  assert_on_device ({@cond, @(A) cond(A, 1), @(A) cond(A, "fro"), @(A) norm(A, 2)},
%!                    {magic(3), single([1, 2i; 3, 4]), diag([1, -4]), eye(3)(:, [2, 3, 1])}, 50);
%!  assert_on_device ({@cond, @norm}, {zeros(2), diag([1, 0])});
%!  assert_on_device ({@pinv}, {eye(3)(:, [2, 3, 1]), diag([2, 0, 1e-20]), diag([1i, 4], 2, 3), ...
%!                               single(diag ([1, 1e-8], 3, 2)), [1, 2; 3, 1] * 1e-310})
%!  assert_on_device ({@(A) pinv(A, 2)}, {diag([1, -2, 4])});
%!endfunction
%!testif ; canUseGPU ()
%! with_each_solver (@check_singular_value_functions);

%!testif ; canUseGPU () # LAPACK itself may fail or take hours on these
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_same (norm (gpuArray ([1, 2; NaN, Inf])), NaN);
%! assert_same (pinv (gpuArray (single ([1, 2, 3; 4, Inf, 6]))), NaN (3, 2, "single"));

%!testif ; canUseGPU () # factors are marked as triangular, so solves need not inspect them
%! [Q, R] = qr (gpuArray (magic (5)));
%! [L, U, P] = lu (gpuArray (magic (5)));
%! b = gpuArray ((1:5)');
%! assert_same ([R \ (Q' * b), U \ (L \ (P * b))], magic (5) \ [1:5; 1:5]', 1e-13);

## What is left to Octave
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! A = [1, 2, 3; 0, 4, 5; 1, 0, 6];
%! for f = {@eig, @(A) eig(A + A', -A' * A), @(A) eig(A + A', A' * A, "qz"), ...
%!          @(A) output(3, 3, @qr, A, "vector")}
%!   assert_same (f{1} (gpuArray (A)), f{1} (A), 1e-13);
%! endfor

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for A = {zeros(0, 0), zeros(0, 3), zeros(2, 0, "single")}
%!   for f = {@lu, @qr, @svd, @pinv, @rank, @norm, @cond, @null, @orth, @(A) output(1, 2, @qr, A)}
%!     assert_same (f{1} (gpuArray (A{1})), f{1} (A{1}));
%!   endfor
%! endfor

%!error <Inf or NaN> eig (gpuArray ([1, Inf; Inf, 1]))
%!error <Inf or NaN> eig (gpuArray (eye (2)), [1, 0; 0, NaN])
%!error <Inf or NaN> [U, S, V] = svd (gpuArray ([1, NaN; 2, 3]));
%!error <Inf or NaN> rank (gpuArray ([1, NaN; 2, 3]))
%!error <Inf or NaN> cond (gpuArray ([1, NaN; 2, 3]))
%!error <square> eig (gpuArray (ones (2, 3)))
%!error <same size> eig (gpuArray (eye (2)), eye (3))
%!error <invalid option> eig (gpuArray (eye (2)), "sideways")
%!error <2-D> svd (gpuArray (ones (2, 2, 2)))
%!error <TOL|tolerance> pinv (gpuArray ([1, 2; 3, 4]), -1)
