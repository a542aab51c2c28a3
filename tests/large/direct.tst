## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sparse direct solves at sizes where many blocks wait for each other.

%!test # large grids, twice for the same bits
%! for A = {grid_matrix([700, 600]), grid_matrix([45, 44, 43], 0.3), grid_matrix([30, 31, 32]) * (1 + 1i)}
%!   b = randn (rows (A{1}), 9);
%!   assert (isequal (assert_sparse_solve (A{1}, b), assert_sparse_solve (A{1}, b)));
%!   assert_sparse_solve (A{1}, 1);
%! endfor

%!test # the Helmholtz equation, which is indefinite, and a Stokes-like saddle point
%! L = grid_matrix ([400, 400]);
%! assert_sparse_solve (L - 0.013 * speye (400^2));
%! D = spdiags (ones (400, 1) * [-1, 1], 0:1, 400, 400);
%! B = [kron(speye (400), D), kron(D, speye (400))];
%! assert_sparse_solve ([blkdiag(L, L), B'; B, sparse(400^2, 400^2)]);

%!test # a dense row, a cycle, and bands
%! n = 1e6;
%! assert_sparse_solve (speye (n) + sparse (n, 1:n, 1 / n) + sparse (1:n, n, 2 / n));
%! assert_sparse_solve (grid_matrix (n) + 0.1 * speye (n) - sparse ([1, n], [n, 1], 1));
%! for half = [1, 2, 4, 9]
%!   assert_sparse_solve (spdiags (randn (n, 2 * half + 1) + 3 * half * (-half:half == 0), -half:half, n, n), 5);
%! endfor

%!test # the rounding of a large singular matrix does not pass for a pivot
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for A = {grid_matrix([800, 800]), grid_matrix(1e6), grid_matrix([40, 40, 40])}
%!   G = gpuArray (A{1} - diag (sum (A{1})));
%!   assert (! __gpulinalg__ ("try_divide", G, ones (rows (G), 1)));
%! endfor

%!test # complete factors from the host, and from the device
%! warning ("error", "gpulinalg:host-fallback", "local");
%! A = grid_matrix ([300, 300]);
%! b = randn (rows (A), 2);
%! [L, U, ~, ~] = lu (grid_matrix ([300, 300], 0.3) + 1i * speye (300^2));
%! for G = {gpuArray(L), gpuArray(U), chol(gpuArray (A)), nthargout(1, 3, @chol, gpuArray (A))}
%!   T = gather (G{1});
%!   assert_same (G{1} \ b, T \ b, 1e-11);
%!   assert_same (G{1}' \ b(:,1), T' \ b(:,1), 1e-11);
%! endfor
