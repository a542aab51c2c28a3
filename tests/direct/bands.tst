## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sparse A \ B for narrow bands.

%!shared band
%! rand ("state", 4);
%! randn ("state", 4);
%! band = @(n, below, above) spdiags (randn (n, below + above + 1), -below:above, n, n);

%!test # orders around a block, a subtree and a launch, with pivoting throughout
%! for n = [2:9, 255:258, 515]
%!   assert_sparse_solve (band (n, 1, 1), 1 + mod (n, 6));
%! endfor

%!test # every width, real and complex
%! for widths = [1, 2, 2, 1, 3, 4, 7; 2, 1, 2, 4, 3, 4, 1]
%!   for n = [5, 263]
%!     A = band (n, widths(1), widths(2)) + 4 * speye (n);
%!     assert_sparse_solve (A, 2);
%!     assert_sparse_solve (A + 1i * sprandn (A), 1);
%!   endfor
%! endfor

%!test # no diagonal at all, and gaps in the band
%! assert_sparse_solve (spdiags (ones (300, 2), [-1, 1], 300, 300));
%! assert_sparse_solve (spdiags (ones (300, 1) * [1, 3, 1], [-3, 0, 4], 300, 300));

%!testif ; canUseGPU () # views, and complex right-hand sides of a real matrix
%! A = band (40, 2, 1) + 3 * speye (40);
%! for S = {A, A + 1i * sprandn(A), A + A'}
%!   assert_every_form (@mldivide, 1e-12, S{1}, randn (40, 2) + 1i);
%!   assert_every_form (@(A, b) A' \ b, 1e-12, S{1}, randn (40, 1));
%!   assert_every_form (@mrdivide, 1e-12, randn (2, 40), S{1});
%! endfor

%!testif ; canUseGPU () # small entries of x keep their digits: graded rows, penalties, and a decaying solution
%! T = grid_matrix (300) + 0.5 * speye (300);
%! D = diag (logspace (-100, 100, 300)(randperm (300)));
%! assert (assert_sparse_solve (D * T, D * ones (300, 1)), T \ ones (300, 1), -1e-13);
%! assert_sparse_solve (T + sparse ([1, 300], [1, 300], 1e30), ones (300, 1), 1e-13);
%! assert_sparse_solve (T, eye (300, 1), 1e-12);
%! assert_sparse_solve (T, flipud (eye (300, 1)), 1e-12);

%!test # a fine grid, on which equal roundings at every node would add up
%! n = 20000;
%! x = (1:n)' .* (n:-1:1)' / 2;
%! assert (assert_sparse_solve (0.1 * grid_matrix (n), 0.1 * ones (n, 1)), x, -1e-10);
