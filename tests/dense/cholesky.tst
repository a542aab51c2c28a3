## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Cholesky factors, and the solves that use them, against Octave's own.

%!function A = definite (n, type)
%!  M = random_of_type (n, n, type);
%!  A = M * M' + n * eye (n);
%!endfunction

%!shared
%! rand ("state", 1);
%! randn ("state", 1);

## Only the named triangle is read.
%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for type = 1:4
%!   for n = [1, 2, 17, 64, 65, 140]
%!     A = definite (n, type);
%!     tol = 20 * eps (class (A));
%!     [~, upper] = named_part (A, "upper");
%!     [~, lower] = named_part (A, "lower");
%!     assert_same (chol (gpuArray (upper)), chol (A), tol);
%!     assert_same (chol (gpuArray (lower')', "Lower"), chol (A, "lower"), tol);
%!   endfor
%! endfor

%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for pivot = [1, 40, 65, 100]
%!   for side = {"lower", "upper"}
%!     A = definite (100, 1);
%!     A(pivot,pivot) = 0;
%!     [F, p] = chol (gpuArray (A), side{1});
%!     assert (gather (p), pivot);
%!     assert_same (F, nthargout (1, 2, @chol, A, side{1}), 1e-14);
%!   endfor
%! endfor

## A failed pivot is counted from the top of the matrix, however deep its block lies.
%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! A = eye (200) + 1;
%! A(199,199) = 0;
%! [R, p] = chol (gpuArray (A));
%! assert (gather (p), 199);
%! assert_same (R, chol (A(1:198,1:198)), 1e-13);

%!error <chol: input matrix must be positive definite> chol (gpuArray ([1, 2; 2, 1]))
%!error <chol: .*square matrix> chol (gpuArray (ones (2, 3)))
%!error <chol: optional argument must be one of> chol (gpuArray (1), "unitlower")

%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for type = 1:4
%!   A = definite (70, type);
%!   B = random_of_type (70, 3, type);
%!   assert_same (gpuArray (A) \ B, A \ B, 100 * eps (class (A)));
%!   assert_same (B' / gpuArray (A), B' / A, 100 * eps (class (A)));
%! endfor

## Matrices that are not clearly definite are not solved by Cholesky.
%!testif ; canUseGPU ()
%! warning ("off", "gpulinalg:host-fallback", "local");
%! warning ("off", "Octave:singular-matrix", "local");
%! warning ("off", "Octave:nearly-singular-matrix", "local");
%! almost = definite (40, 1);
%! almost(39,2) += 1;
%! for A = {[1, 2; 2, 1], [2, 1i; 1i, 2], [2 + 1i, 1; 1, 2], ones(3), almost, magic(4)(:,1:2)}
%!   b = (1:rows (A{1}))' .^ 2;
%!   assert_same (gpuArray (A{1}) \ b, A{1} \ b, 1e-12);
%! endfor

## The pivots of this matrix do not show that it is singular.
%!warning <singular to machine precision>
%! warning ("off", "gpulinalg:host-fallback", "local");
%! R = eye (60) - triu (ones (60), 1) / 2;
%! gpuArray (R' * R) \ ones (60, 1);

## This one is far from singular, although the square of its factor's condition is past 1 / eps.
%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! K = single (ones (100) + 1e-4 * eye (100));
%! assert (gather (K * (gpuArray (K) \ K(:,1))), K(:,1), 1e-5);

## The full factors of the positive definite matrices from applications.
%!test
%! matrices = application_matrices ();
%! definite = cellfun (@(A) ishermitian (A) && nthargout (2, @chol, A) == 0, matrices);
%! assert (find (definite(1:7)), 3);
%! for A = matrices(definite)
%!   A = full (A{1});
%!   R = chol (A);
%!   B = randn (rows (A), 300);
%!   assert_same (gputrmm (R', R), A, 1e-14);
%!   assert_same (gputrmm (R, B), R * B, 1e-14);
%!   assert_same (gputrsm (R, B), R \ B, 1e-10);
%!   assert_same (gputrsm (R, B, "ctranspose"), R' \ B, 1e-10);
%!   assert (backward_error (R, gputrsm (R, B), B) < 1);
%!   assert_same (chol (gpuArray (A)), R, 1e-10);
%! endfor
