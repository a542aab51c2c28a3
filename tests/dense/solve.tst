## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Dense triangular solves against Octave's own.

%!shared shapes
%! shapes = {"lower", "upper", "unitlower", "unitupper"};
%! rand ("state", 1);
%! randn ("state", 1);

## Every side, triangle and transposition in every type, at sizes around the tiles' edges.
%!test
%! orders = [2, 3, 4, 5, 31, 32, 33, 63, 64, 65, 129];
%! counts = [1, 1, 1, 2, 31, 32, 33];
%! for type = 1:4
%!   for shape = shapes
%!     for side = {"left", "right"}
%!       for transposition = {{}, {"transpose"}, {"ctranspose"}}
%!         assert_solve (orders(randi (numel (orders))), counts(randi (numel (counts))), type,
%!                       shape{1}, side{1}, transposition{1}{:});
%!       endfor
%!     endfor
%!   endfor
%! endfor

## Past the leaf of the recursion, which on a GPU takes many right-hand sides.
%!test
%! assert_solve (300, 3, 3, "unitupper", "right", "ctranspose");
%! assert_solve (300, 1, 1, "lower", "left");
%!testif ; ! on_emulator ()
%! assert_solve (600, 2100, 1, "upper", "left");
%! assert_solve (513, 2049, 3, "lower", "right", "transpose");

## Ill-conditioned triangles are solved as stably as by Octave's BLAS.
%!test
%! warning ("off", "Octave:nearly-singular-matrix", "local");
%! warning ("off", "Octave:singular-matrix", "local");
%! n = 100;
%! t = linspace (0, 1, n);
%! graded = logspace (0, -12, n);
%! for T = {gallery("kahan", n), gallery("triw", n), triu(randn (n)), ...
%!          graded' .* tril(randn (n) + 4 * eye (n)), tril(randn (n) + 4 * eye (n)) .* graded, ...
%!          chol(exp (-(t - t') .^ 2 / 0.02) + 1e-13 * eye (n)), ...
%!          eye(32) - 1.1 * tril(ones (32), -1), single(gallery ("kahan", 70))}
%!   T = T{1};
%!   for B = {T * ones(rows (T), 2) / 3, randn(rows (T), 1, class (T))}
%!     ours = backward_error (T, gputrsm (T, B{1}), B{1});
%!     assert (ours <= max (1, 4 * backward_error (T, T \ B{1}, B{1})));
%!   endfor
%! endfor

## Pivots whose reciprocals overflow or underflow, in every type and kernel.
%!test
%! T = tril (ones (70));
%! for scale = {2^-1030, 2^1016, single(2^-135), single(2^120)}
%!   for unit = [1, 1i]
%!     for X = {ones(70, 1), ones(70, 2)}
%!       A = scale{1} * unit * T;
%!       assert_same (gputrsm (A, A * X{1}), cast (X{1}, class (A)));
%!       assert_same (gputrsm (A, (A * X{1})', "right", "ctranspose"), cast (X{1}', class (A)));
%!     endfor
%!   endfor
%! endfor

## NaN reaches the unknowns that depend on it, and no others.
%!test
%! warning ("off", "Octave:singular-matrix", "local");
%! L = tril (ones (100));
%! L(70,3) = NaN;
%! for count = 1:2
%!   assert (isnan (gputrsm (L, zeros (100, count))), repmat ((1:100)' >= 70, 1, count));
%! endfor

%!test
%! L = tril (gpuArray (randn (130) + 20 * eye (130)));
%! B = gpuArray (randn (130, 40));
%! assert (gather (L \ B), gather (L \ B));

## The condition estimate
%!test
%! for type = 1:4
%!   for shape = shapes
%!     [T, poisoned] = named_part (random_of_type (40, 40, type) / 4 + eye (40), shape{1});
%!     [~, r] = gputrsm (poisoned, ones (40, 1), shape{1});
%!     assert (class (r), class (T));
%!     assert (r * cond (T, 1) >= 0.99 && r * cond (T, 1) < 3);
%!   endfor
%! endfor
%!test
%! T = sparse ([1, 0, 0; 5, 2i, 0; 0, -7, 3]);
%! assert (nthargout (2, @gputrsm, T, [1; 2; 3]), rcond (full (T)), 1e-12);
%!assert (nthargout (2, @gputrsm, 1e-310 * [1, 0; 0, 1], [0; 0]), 1, 1e-3)
%!assert (nthargout (2, @gputrsm, [], []), Inf)

## Every kind of operand, with and without a named part.
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! L = [2, 0, 0; 1, 4, 0; 0, 3, 8];
%! for A = {L, sparse(L), 1i * sparse(L'), diag([1, 2, 4]), L != 0, sparse(L != 0), 2, sparse(2)}
%!   for B = {magic(3), sparse(magic (3)), diag([3, 2, 1]), eye(3)(:,[2, 3, 1]), 1i * magic(3)}
%!     assert_same (gputrsm (A{1}, B{1}), A{1} \ B{1}, 1e-14);
%!     assert_same (gputrsm (gpuArray (A{1}), B{1}, "right", "ctranspose"), B{1} / A{1}', 1e-14);
%!     [~, r] = gputrsm (A{1}, B{1});
%!     assert (r, rcond (full (double (A{1}))), 1e-12);
%!     T = named_part (full (double (A{1})), "unitupper");
%!     assert (full (gputrsm (A{1}, B{1}, "unitupper")), full (T \ B{1}), 1e-13);
%!   endfor
%! endfor
%!assert (gputrsm (single (diag ([2, 4])), [2; 8]), single ([1; 2]))

## A zero on the diagonal: Inf or NaN from gputrsm, and Octave's answer from the operator.
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! warning ("off", "Octave:singular-matrix", "local");
%! for A = {[1, 0; 1, 0], sparse([1, 0; 1, 0]), diag([1, 0])}
%!   assert (isfinite (gputrsm (A{1}, [1; 2])), [true; false]);
%!   assert_same (gpuArray (A{1}) \ [1; 2], A{1} \ [1; 2], 1e-15);
%! endfor
%!warning id=Octave:singular-matrix assert (gputrsm (0, [1, -1]), [Inf, -Inf]);
%!warning id=Octave:nearly-singular-matrix gpuArray ([1, 0; 1, 1e-20]) \ [1; 2];

## The operators find the triangle for themselves.
%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for type = 1:4
%!   L = tril (random_of_type (40, 40, type)) + 20 * eye (40);
%!   G = gpuArray (L);
%!   y = randn (40, 2);
%!   tol = 100 * eps (class (L));
%!   assert_same (G' \ (G \ y), L' \ (L \ y), tol);
%!   assert_same (y' / G.', y' / L.', tol);
%!   assert_same (L \ gpuArray (eye (40)), L \ eye (40), tol);
%! endfor

%!error <nonconformant arguments> gpuArray ([1, 0; 1, 1]) \ [1; 2; 3]

## A triangle that matrix_type has declared is the one that counts, and only for that value.
%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! A = matrix_type ([2, 9; 1, 4], "lower");
%! b = [2; 9];
%! for f = {@(A, b) A \ b, @(A, b) b' / A, @(A, b) A * b}
%!   assert_same (f{1} (gpuArray (A), b), f{1} (A, b));
%!   assert_same (f{1} (A, gpuArray (b)), f{1} (A, b));
%! endfor
%! assert_same (gpuArray (A)' \ b, [-1/8; 9/4]);
%! assert_same (gputrsm (gpuArray (A), b), [1; 2]);
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = matrix_type (gpuArray ([2, 9; 1, 4]), "lower");
%! assert (isgpuarray (G) && strcmpi (matrix_type (G), "lower"));
%! assert_same (tril (inv (G)), inv (tril (A)));
%! assert_same ((G + 0) \ b, [73; -16], 1e-12);
%! G(1) = 2;
%! assert_same (G \ b, [73; -16], 1e-12);

## Near the end of the range, neither a complex division nor the estimate overflows.
%!test
%! guard = silence_warnings ();
%! for z = {1e308 + 1e308i, single(2e38 + 2e38i)}
%!   z = z{1};
%!   [T, ONE] = deal (gpuArray ([z, 0; 0, 1]), ones (2, class (z)));
%!   for b = {[z; 1], [z, z; 1, 1]}
%!     expected = ONE(:, 1:columns (b{1}));
%!     assert (gather (gputrsm (T, b{1}, "lower")), expected, eps (class (z)));
%!     assert (gather (T \ b{1}), expected, eps (class (z)));
%!     assert (gather (b{1}.' / T), expected.', eps (class (z)));
%!   endfor
%!   assert_same (gpuArray (z) \ z, ONE(1));
%!   assert_same (gpuArray (diag ([z, 1])) \ [z; 1], ONE(:,1));
%! endfor
%! z = 1e308 + 1e308i;
%! assert_same (gputrsm (gpuArray (sparse ([z, 0; 0, 1])), [z; 1]), [1; 1]);
%! assert_same (gpuArray (sparse ([z, 0; 1, 1])) \ [z; 2], [1; 1]);
%!test
%! warning ("error", "Octave:nearly-singular-matrix", "local");
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for T = {1e308 * [1, 1; 0, 1], sparse(1e308 * [1, 1; 0, 1]), single(3e38i * [1, 1; 0, 1])}
%!   assert (double (nthargout (2, @gputrsm, T{1}, [1; 1], "upper")), 0.25, 1e-6);
%! endfor
%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_same (gpuArray (1e308 + 1e308i) / (2 + 2i), 5e307);
%! assert_same (gpuArray (1e308 * [1.5, 0.5; 0.5, 1.5]) \ [1e308; 1e308], [0.5; 0.5], 4 * eps);

%!test # a matrix is not taken for the triangle or the diagonal that its corner looks like
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for corner = {[4, 0; 1, 4], [4, 1; 0, 4], [4, 0; 0, 4]}
%!   A = [corner{1}, [1; 2]; 2, 1, 4];
%!   assert_same (gpuArray (A) \ [1; 2; 3], A \ [1; 2; 3], 10 * eps);
%!   assert_same (gpukronop (A, 2) * [1; 2; 3], 2 * A * [1; 2; 3]);
%! endfor
