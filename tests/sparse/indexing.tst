## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Subscripts of sparse gpuArrays: reading, assignment and deletion.

%!function A = assigned (A, X, varargin)
%!  A(varargin{:}) = X;
%!endfunction

%!function A = without (A, varargin)
%!  A(varargin{:}) = [];
%!endfunction

%!shared R, C, B, lists
%! rand ("state", 1);
%! R = round (9 * sprand (7, 7, 0.5));
%! C = R + 1i * round (9 * sprand (7, 7, 0.3));
%! B = R > 3;
%! lists = {":", 3, 2:5, 1:3:7, [7, 5, 3], [2; 3; 6], [4, 1, 4, 4], [3, 1, 7, 2, 6, 5, 4], ...
%!          [1, 5; 5, 2], logical([1, 0, 1, 1]), sparse((1:7)' > 2), zeros(1, 0)};

## Reading

%!testif ; canUseGPU () # every kind of subscript beside every other
%! matrices = {R, C, B};
%! for i = 1:numel (lists)
%!   for j = 1:numel (lists)
%!     assert_every_form (@(A) A(lists{[i, j]}), 0, matrices{mod(i + j, 3) + 1});
%!   endfor
%! endfor

%!testif ; canUseGPU () # subscripts on the device, of other classes, and counting down
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for f = lists([2, 5:11])
%!   for g = stored_forms (f{1})
%!     assert_same (gpuArray (C)(g{1}, g{1}), C(f{1}, f{1}));
%!   endfor
%! endfor
%! assert_every_form (@(A) A(int8 ([5, 2]), single ([1, 1, 3])), 0, R);
%! assert_every_form (@(A) A(end:-1:1, end:-2:2), 0, C);

%!testif ; canUseGPU () # one subscript
%! for A = {C, R(:,2), B(3,:)}
%!   for at = lists
%!     assert_every_form (@(A) A(at{1}), 0, A{1});
%!   endfor
%! endfor
%! for f = {@(A) A(A > 4), @(A) A(full (A) < 4), @(A) A(1:8:end), @(A) A(2:end), @(A) A(end:-1:1)}
%!   assert_every_form (f{1}, 0, R);
%! endfor

%!testif ; canUseGPU () # a part without the complex entries is real
%! assert_every_form (@(A) A([2, 1], 1:2), 0, sparse ([1, 0, 1i; 2, 3, 0]));

## Assignment

%!testif ; canUseGPU () # blocks, of which the last of repeated subscripts wins
%! matrices = {R, C, B};
%! for i = 1:numel (lists) - 1
%!   for j = mod (i + [0, 3, 7], numel (lists) - 1) + 1
%!     X = matrices{mod(j, 3) + 1}'(lists{[i, j]});
%!     assert_every_form (@(A) assigned (A, X, lists{[i, j]}), 0, matrices{mod(i, 3) + 1});
%!   endfor
%! endfor

%!testif ; canUseGPU () # scalars, zeros, vectors of either orientation, and every kind of matrix
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for X = {5, 0, 2i, true, sparse(0), [1, 0; 0, 4], eye(2), eye(2)(:,[2, 1]), single([1, 2; 0, 0])}
%!   for A = {R, B}
%!     for G = [X, stored_forms(X{1})]
%!       assert_same (assigned (gpuArray (A{1}), G{1}, [6, 2], 3:4),
%!                    assigned (A{1}, X{1}, [6, 2], 3:4));
%!     endfor
%!   endfor
%! endfor
%! assert_every_form (@(A) assigned (A, 0:6, ":", 2), 0, C);
%! assert_every_form (@(A) assigned (A, A(:,1), 4, ":"), 0, C);
%! assert_every_form (@(A) assigned (A, 0, ":", ":"), 0, C);
%! assert_every_form (@(A) assigned (full (A), A(1:2,:), [5, 3], ":"), 0, C);

%!testif ; canUseGPU () # one subscript
%! for f = {@(A) assigned (A, 0, A > 4), @(A) assigned (A, 2i, 1:8:49), ...
%!          @(A) assigned (A, [1, 0, 3, 4], [9, 2, 9, 30]), @(A) assigned (A, A', ":"), ...
%!          @(A) assigned (A(:,1), [1, 2], [5, 2]), @(A) assigned (A(1,:), 7, full (A(2,:)) > 0)}
%!   assert_every_form (f{1}, 0, R);
%! endfor

%!test # Octave 7 itself gets a range that counts down wrong
%! assert_same (assigned (gpuArray (sparse ([1, 0])), [2, 3], 2:-1:1), sparse ([3, 2]));

%!testif ; canUseGPU () # growth
%! for f = {@(A) assigned (A, 1, 9, 12), @(A) assigned (A, A(:,1), ":", 8), ...
%!          @(A) assigned (A, 0, 20, 1), @(A) assigned (A(1,:), [1, 2], [11, 3]), ...
%!          @(A) assigned (A(:,1), 4, 10), @(A) assigned (A([],[]), A(:,1), ":", 1)}
%!   assert_every_form (f{1}, 0, C);
%! endfor

%!test # a copy keeps its values, and a product its own analysis
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = H = gpuArray (R);
%! x = (1:7)';
%! assert_same (G * x, R * x);
%! G(2,:) = 1;
%! assert_same (G * x, assigned (R, 1, 2, ":") * x);
%! assert_same (H, R);

## Deletion

%!testif ; canUseGPU ()
%! for at = lists(2:end-1)
%!   assert_every_form (@(A) without (A, at{1}, ":"), 0, C);
%!   assert_every_form (@(A) without (A, ":", at{1}), 0, B);
%! endfor
%! assert_every_form (@(A) without (A, [2, 5]), 0, R(:,1));
%! assert_every_form (@(A) without (A, [2, 5]), 0, R(1,:));

## Uneven shapes

%!testif ; canUseGPU ()
%! rand ("state", 2);
%! assert_sparse_work (power_law_matrix (300));

%!testif ; canUseGPU () # memory grows with the entries, not with the rows that are skipped or repeated
%! warning ("error", "gpulinalg:host-fallback", "local");
%! n = 3000;
%! A = sparse (7, 1:n, 1:n, n, n) + sparse ([2, 9], 5, 1, n, n);
%! for G = stored_forms (A)
%!   for f = {@(A) A(7 * ones (1, n), [9, 4]), @(A) A(2 * ones (1, n), :), @(A) A(:), ...
%!            @(A) A(2:end), @(A) assigned (A, 0, 1:2:n, 2:n)}
%!     if (rows (f{1} (G{1})) > 1)  # Octave stores an offset for each column
%!       assert_same (f{1} (G{1}), f{1} (A));
%!     endif
%!     assert (extra_device_bytes (@() f{1} (G{1})) < 300 * n);
%!   endfor
%! endfor

%!testif ; canUseGPU () # 64-bit indices
%! warning ("error", "gpulinalg:host-fallback", "local");
%! G = gpuArray (sparse ([1, 4e9, 5e9], [1, 2, 1], 1:3, 5e9, 2));
%! assert_same (G([5e9, 4e9, 5e9], :), sparse ([3, 0; 0, 2; 3, 0]));
%! assert_same (G(2:end, 2), sparse (4e9 - 1, 1, 2, 5e9 - 1, 1));
%! G(4.5e9, :) = [7, 8];
%! assert_same (find (G), [1; 4.5e9; 5e9; 9e9; 9.5e9]);

## Bad subscripts get Octave's errors, and change nothing

%!error <index \(8,_\): out of bound; value 8 out of bound 7|out of bound 7> gpuArray (R)([1, 8], :)
%!error <out of bound 49> gpuArray (R)(gpuArray ([1, 50]))
%!error <index \(_,0\)> gpuArray (R)(:, [1, 0])
%!error <subscripts must be> gpuArray (R)(gpuArray ([1, 1.5]), :)
%!error <out of bound 7> gpuArray (R)(true (1, 8), 1)
%!test
%! G = gpuArray (R);
%! fail ("G(1:2, 1:2) = ones (3)", "nonconformant");
%! fail ("G([1, 2]) = 1:3", "nonconformant");
%! fail ("G(50) = 1", "resiz");
%! fail ("G(-1, :) = 1", "subscripts must be");
%! fail ("G(8, :) = []", "out of bound");
%! fail ("G(1, 2) = []", "null assignment");
%! assert_same (G, R);
