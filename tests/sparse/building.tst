## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Making sparse gpuArrays from lists, diagonals and blocks, and taking them apart.

%!function X = output (k, count, f, varargin)
%!  [outputs{1:count}] = f (varargin{:});
%!  X = outputs{k};
%!endfunction

%!shared R, C, B, i, j
%! rand ("state", 1);
%! R = round (9 * sprand (6, 8, 0.5));
%! C = R + 1i * round (9 * sprand (6, 8, 0.3));
%! B = R > 3;
%! [i, j] = deal (randi (4, 30, 1), randi (5, 1, 30));

## From triplets

%!testif ; canUseGPU ()
%! warning ("off", "Octave:sparse:double-conversion", "local");
%! v = round (4 * rand (30, 1) - 2);
%! for values = {v, v + 1i * flipud(v), v > 0, single(v), sparse(v), reshape(v, 5, 6), 2, 0, true}
%!   for last = {{}, {6, 5}, {"unique"}, {4, 7, "unique"}, {4, 5, 100}}
%!     assert_every_form (@(v) sparse (i, j, v, last{1}{:}), 0, values{1});
%!   endfor
%! endfor

%!testif ; canUseGPU () # subscripts in every form
%! for pair = {i, i, 3, 2, reshape(i, 5, 6), sort(i), 1:30; j, 2, j, 3, j, sort(j), 30:-1:1}
%!   assert_every_form (@(i, j) sparse (i, j, 1.5), 0, pair{:});
%! endfor
%! assert_every_form (@(j) sparse (uint8 (i), j, 1), 0, j);
%! assert_every_form (@(j) sparse (j, j, j, 3, 2), 0, zeros (1, 0));
%! assert_every_form (@(j) sparse (4e9 * i, j, 1), 0, j);

%!testif ; canUseGPU () # repeats are summed in input order, to the last bit
%! rand ("state", 2);
%! v = (rand (3000, 1) - 0.5) .* 10 .^ (20 * rand (3000, 1));
%! at = ceil (40 * rand (3000, 2) .^ 4);
%! expected = accumarray (at, v);
%! assert_same (sparse (at(:,1), at(:,2), gpuArray (v)), sparse (expected));
%! assert_same (sparse (1, [1, 1, 1, 2, 2, 2], gpuArray ([1e20, 1, -1e20, 1e20, -1e20, 1])),
%!              sparse ([0, 1]));

%!error <row index 3out of bound 2|out of bound 2> sparse (gpuArray ([1, 3]), [1, 1], 1, 2, 2)
%!error <index \(_,0\)> sparse ([1, 2], gpuArray ([1, 0]), 1)
%!error <subscripts must be> sparse (gpuArray ([1, 2.5]), 1, 1)
%!error <dimension mismatch> sparse (gpuArray (1:2), 1:3, 1)
%!error <dimension mismatch> sparse (1:2, 1:2, gpuArray (1:3))
%!error <invalid option> sparse (1:2, 1:2, gpuArray (1:2), "other")

## To triplets

%!testif ; canUseGPU ()
%! for A = {R, C, B, R(2,:), C(:,3), sparse(2, 3), sparse(1, 3), sparse(0), sparse(4), full(C)}
%!   assert_every_form (@find, 0, A{1});
%!   for k = 1:3
%!     assert_every_form (@(A) output (k, 3, @find, A), 0, A{1});
%!   endfor
%!   assert_every_form (@nonzeros, 0, A{1});
%!   assert_every_form (@spones, 0, A{1});
%! endfor
%! assert_every_form (@(D) output (3, 3, @find, D), 0, diag ([1, 0, 2]));
%! assert_every_form (@(A) output (5, 5, @find, A), 0, R);
%! for last = {{2}, {3, "first"}, {3, "last"}}
%!   assert_every_form (@(A) find (A, last{1}{:}), 0, R);
%!   assert_every_form (@(A) output (3, 3, @find, A, last{1}{:}), 0, C);
%! endfor
%! assert_every_form (@(A) spfun (@(x) x .^ 2 - 4, A), 0, R);

%!test # asked for more than there are, Octave 7 itself pads or fails
%! assert_same (find (gpuArray (sparse ([0, 5, 6])), 9, "last"), [2, 3]);

%!test # the values share the matrix's memory, but neither reading nor writing them changes it
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = gpuArray (R);
%! [~, ~, v] = find (G);
%! assert_same (v, nonzeros (R));
%! v(1) = -1;
%! assert_same (G, R);

## Diagonals

%!testif ; canUseGPU ()
%! warning ("off", "Octave:sparse:double-conversion", "local");
%! for A = {R, C.', B(:,1:6), full(R), sparse(3, 3)}
%!   assert_every_form (@spdiags, 0, A{1});
%!   assert_every_form (@(A) output (2, 2, @spdiags, A), 0, A{1});
%!   assert_every_form (@(A) spdiags (A, [2, -1, 0, -20]), 0, A{1});
%! endfor
%! assert_every_form (@(V, A) spdiags (V, [-1, 2], A), 0, [0:5; 6:11]', C);
%! assert_every_form (@(V) spdiags (V, [-1, 2], 6, 6), 0, single ([0:5; 6:11]'));
%! assert_every_form (@(V) spdiags (V, [-1, 2], 6, 6), 0, R(:,1:2));

%!testif ; canUseGPU ()
%! for k = [-2, 0, 3]
%!   for v = {R(:,1), C(2,:), B(1,:), sparse(3, 1)}
%!     assert_every_form (@(v) diag (v, k), 0, v{1});
%!   endfor
%! endfor

## Blocks

%!testif ; canUseGPU ()
%! for other = {C, B, full(R), eye(6, 8), sparse(6, 8)}
%!   for f = {@(A, X) [A, X], @(A, X) [X; A; X], @(A, X) [A, X; X, A], @(A, X) cat (2, X, A)}
%!     assert_every_form (f{1}, 0, R, other{1});
%!   endfor
%! endfor
%! for f = {@(A) [A; A], @(A) [A, []; 1:8], @(A) [zeros(1, 0); A], @(A) [A, sparse(6, 0)], ...
%!          @(A) [A' * A, A'; A, sparse(6, 6)]}
%!   assert_every_form (f{1}, 0, B);
%! endfor

%!error <dimension.* mismatch> horzcat (gpuArray (R), R')

%!testif ; canUseGPU ()
%! for pair = {R, R, full(R), full(C), 2, eye(2); C, [1, 2], sparse(2, 0), single(3), zeros(0, 2), 1i}
%!   assert_every_form (@(A, X) blkdiag (A, X, A), 0, pair{:});
%! endfor

%!testif ; canUseGPU ()
%! for A = {R, C, B, R(1,:), sparse(2)}
%!   for times = [1, 1; 1, 3; 5, 2]'
%!     assert_every_form (@(A) repmat (A, times'), 0, A{1});
%!   endfor
%! endfor
%! assert_every_form (@(A) repmat (A, 0, 2), 0, R);

%!testif ; canUseGPU ()
%! for A = {R, C, B, sparse(6, 8)}
%!   for sizes = {{8, 6}, {[], 3}, {1, []}, {[48, 1]}, {6, 8}}
%!     assert_every_form (@(A) reshape (A, sizes{1}{:}), 0, A{1});
%!   endfor
%! endfor
%! assert_every_form (@(v) reshape (v, 1, []), 0, C(:,1));
%! assert_every_form (@(v) reshape (v, 2, 4), 0, C(1,:));

%!error <can't reshape 6x8 array to 5x9 array> reshape (gpuArray (R), 5, 9)
