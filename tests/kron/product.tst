## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Kronecker products against Octave's, bit for bit.

%!function check_placements (A, B)
%!  expected = kron (A, B);
%!  assert_same (gpukron (A, B), expected);
%!  assert_same (kron (gpuArray (A), stored_transposed (B)), expected);
%!  assert_same (gpukron (stored_transposed (A), B), expected);
%!endfunction

%!function X = random_dense (m, n, type)
%!  X = randn (m, n);
%!  if (bitand (type, 1))
%!    X = complex (X, randn (m, n));
%!  endif
%!  if (bitand (type, 2))
%!    X = single (X);
%!  endif
%!endfunction

## Every pair of kinds, in type and value.  The placement changes from pair to
## pair, and its period is prime to the number of kinds.
%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! randn ("state", 1);
%! F = randn (3, 2);
%! Z = complex (randn (2, 3), randn (2, 3));
%! S = sparse ([0, 1.1, 0; 0, 0, 0; 2.3, 0, -0.7; 0, 0.3, 0]);
%! kinds = {F, Z, single(F), single(Z), F > 0, 0.3, 2i, single(0.1), true, 0, ...
%!          1:3, [1.5; -2], zeros(0, 2), zeros(2, 0, "single"), S, S.' * (1+2i), ...
%!          S != 0, sparse(2, 3), sparse(0, 2), sparse(0.7), eye(2), ...
%!          diag([1.1, 0, 3]), diag([1i, 2]), single(diag([0.1, 2])), ...
%!          0.3 * eye(2, 3), 2 * eye(3, 2), eye(0), eye(3)([2, 3, 1],:), ...
%!          eye(4)(:,[2, 4, 1, 3])};
%! places = {@(X) X, @gpuArray, @stored_transposed};
%! turn = 0;
%! for A = kinds
%!   for B = kinds
%!     turn += 1;
%!     left = places{mod(turn, 3) + 1} (A{1});
%!     right = places{mod(floor (turn / 3), 3) + 1} (B{1});
%!     C = gpukron (left, right);
%!     assert (isgpuarray (C) == (isgpuarray (left) || isgpuarray (right)));
%!     assert_same (C, kron (A{1}, B{1}));
%!   endfor
%! endfor

%!test
%! run_octave_tests ("kron.cc-tst", @(block) strrep (block, "kron (", "gpukron ("));

## N-d operands fold, and integers become double.
%!test
%! A = reshape (1:12, 2, 3, 2);
%! assert_same (gpukron (gpuArray (A), [1; 2]), kron (A(:,:), [1; 2]));
%! assert_same (gpukron (int16 (A), uint8 (200)), 200 * A(:,:));
%! assert_same (gpukron (int8 ([1, 2]), sparse (100)), sparse ([100, 200]));

## Any number of operands, whose kind changes on the way.
%!test
%! P = eye (3)([3, 1, 2],:);
%! chains = {{P, P', P}, {eye(2), diag([2, 3]), [1, 2i]}, ...
%!           {[0.1, 0.2], single(0.3), speye(2), P}, {1:2, [], 1:2}};
%! for chain = chains
%!   assert_same (kron (gpuArray (chain{1}{1}), chain{1}{2:end}), kron (chain{1}{:}));
%! endfor

## Shapes on both sides of every way of cutting a full result into tiles.
%!test
%! randn ("state", 2);
%! shapes = [2, 2, 1100, 5; 3, 3, 1027, 3; 1100, 5, 2, 2; 685, 4, 3, 3; ...
%!           150, 37, 2, 1; 1, 3, 131, 35; 33, 5, 17, 7; 9, 1, 2500, 1; ...
%!           1, 2100, 1, 7; 1, 1, 70, 70; 70, 70, 1, 1; 1, 70, 3, 50; ...
%!           60, 1, 1, 90; 1, 90, 61, 1; 2, 700, 2, 3; 4, 3, 8, 16; ...
%!           3, 3, 1985, 2; 501, 17, 3, 3; 1001, 2, 5, 1];
%! for s = shapes'
%!   for type = 0:3
%!     check_placements (random_dense (s(1), s(2), type),
%!                       random_dense (s(3), s(4), type));
%!   endfor
%! endfor

%!test
%! rand ("state", 3);
%! randn ("state", 3);
%! for trial = 1:40
%!   s = ceil (diff (sort ([0, rand(1, 3), 1]))(randperm (4)) * 10);
%!   s = ceil (2 .^ s .* (0.5 + rand (1, 4)));
%!   check_placements (random_dense (s(1), s(2), randi (4) - 1),
%!                     random_dense (s(3), s(4), randi (4) - 1));
%! endfor

## Diagonal and permutation factors that span several tiles, against Inf and NaN.
%!test
%! rand ("state", 4);
%! X = [1, Inf, 2; NaN, 3, -Inf];
%! for A = {diag([0, rand(1, 90)]), 2 * eye(700, 3), 2 * eye(3, 700), ...
%!          eye(90)(randperm (90),:)}
%!   check_placements (A{1}, X);
%!   check_placements (X, A{1});
%!   check_placements (A{1}, sparse (X));
%!   check_placements (sparse (X), A{1});
%! endfor
%! check_placements (diag ([2, 0, 3]), [Inf; rand(1200, 1)]);
%! check_placements (diag ([Inf, 0]), diag ([NaN, 1, 2]));
%! check_placements (eye (40)(randperm (40),:), eye (50)(:,randperm (50)));

%!test
%! C = gpukron (gpuArray ([complex(Inf, 1), 2]), [1i, 3]);
%! assert (isfinite (gather (C)), [false, false, true, true]);

## Sparse patterns: random, with long gaps, and with one line far longer than a tile.
%!test
%! rand ("state", 5);
%! for trial = 1:20
%!   A = sprand (randi (40), randi (40), rand () / 4);
%!   B = sprand (randi (40), randi (40), rand () / 4);
%!   check_placements (A * (1 + 2i * mod (trial, 2)), B * (1 - 0.3i * (trial > 10)));
%! endfor
%! gaps = sparse_with_lengths (9, [zeros(1, 70), 3, zeros(1, 200), 9, 1, 0, 0]);
%! arrow = sparse_with_lengths (3000, [1, 3000, 0, 2]);
%! check_placements (gaps, gaps);
%! check_placements (arrow, sparse ([1, 2; 0, 3]));
%! check_placements (sparse ([1, 2; 0, 3]), arrow);
%! check_placements (speye (70), speye (60));

## Products that underflow are not stored.
%!test
%! A = sparse ([1e-200, 0; 1, 1e-200]);
%! assert_same (gpukron (A, A), sparse (kron (full (A), full (A))));
%! assert_same (gpukron (gpuArray (A * 1e-200i), 1e-200), sparse (2, 2));

## Sparse indices past 32 bits, in a result and in an operand.
%!test
%! v = sparse ([5, 70000], 1, [2, 3]);
%! w = kron (gpuArray (v), v);
%! [i, ~, x] = find (gather (w));
%! assert ([i, x], [280005, 4; 350000, 6; 4899930005, 6; 4900000000, 9]);
%! [i, j, x] = find (gather (kron (w, [0, 1; 1e-200, 0], 1e-200)));
%! assert ([i, j], [560009, 2; 699999, 2; 9799860009, 2; 9799999999, 2]);
%! assert (size (kron (gpuArray (v)', gpuArray (v)')), [1, 4900000000]);

## A diagonal or permutation operand is never expanded.
%!test
%! n = 2e5;
%! assert_same (gpukron (gpuArray (eye (n)), sparse (2)), 2 * speye (n));

## A full product needs no memory but its result.
%!testif ; canUseGPU ()
%! Z = gpuArray (complex (rand (30, 20), 1));
%! for A = {rand(9, 7), eye(9), eye(9)(:,9:-1:1)}
%!   G = gpuArray (A{1});
%!   assert (extra_device_bytes (@() kron (G', Z')), 0);
%! endfor

## A shape is not passed on where Inf fills the zeros.
%!test
%! L = gpuArray ([1, 0; 2, 3]);
%! M = gpuArray ([1, 0; Inf, 3]);
%! L \ [1; 1];
%! M \ [1; 1];
%! x = (1:4)';
%! assert_same (kron (L, L) * x, kron (gather (L), gather (L)) * x);
%! assert_same (kron (L, M) * x, kron (gather (L), gather (M)) * x);

## What cannot fit is refused, and the next call works.
%!test
%! for operands = {{ones(1000), ones(1000)}, {ones(100), ones(100), ones(1000)}, ...
%!                 {sparse(ones (1000)), ones(1000)}, {speye(1e4), eye(1e4), speye(1e6)}}
%!   try
%!     gpukron (gpuArray (operands{1}{1}), operands{1}{2:end});
%!     refusal.identifier = "none";
%!   catch refusal
%!   end_try_catch
%!   assert (refusal.identifier, "gpulinalg:out-of-memory");
%!   assert (gpukron ([1, 2], 3), [3, 6]);
%! endfor

%!error id=gpulinalg:out-of-memory gpukron (ones (1000), ones (1000))
%!error id=gpulinalg:too-large gpukron (zeros (2^40, 0), zeros (2^40, 0))
%!error id=gpulinalg:invalid-argument kron (gpuArray (1), "text")
%!error id=Octave:invalid-fun-call kron (gpuArray (1))

%!test # a double that overflows in single spoils the other factor's zeros
%! [A, B] = deal (tril (gpuArray ([1e300, 0; 1, 1])), tril (gpuArray (single ([1, 0; 1, 1]))));
%! restore = silence_warnings ();
%! [inv(A), inv(B)];  # which finds both finite
%! assert (! istril (kron (A, B)));
