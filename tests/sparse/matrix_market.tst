## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sparse work on real matrices: the Matrix Market files in the folder that
## GPULINALG_MATRICES names.

%!function matrices = read_matrices ()
%!  files = glob (fullfile (getenv ("GPULINALG_MATRICES"), "*.mtx"));
%!  assert (! isempty (files), "GPULINALG_MATRICES holds no .mtx file");
%!  matrices = cellfun (@read_matrix_market, files', "UniformOutput", false);
%!endfunction

%!shared matrices

%!testif ; ! isempty (getenv ("GPULINALG_MATRICES"))
%! matrices = read_matrices ();
%! rand ("state", 1);
%! for A = matrices
%!   A = A{1};
%!   [m, n] = size (A);
%!   ## Rows and columns are ordered by the symmetric patterns that they form.
%!   pattern = spones (A);
%!   if (m == n)
%!     by_rows = by_columns = pattern + pattern';
%!   else
%!     by_rows = pattern * pattern';
%!     by_columns = pattern' * pattern;
%!   endif
%!   for order = {@(S) randperm(rows (S)), @symrcm, @amd}
%!     p = order{1} (by_rows);
%!     q = order{1} (by_columns);
%!     assert_same (gpuperm (A, p, q), A(p,q));
%!     assert_same (gpuperm (stored_transposed (A(p,q)), p, q, "inverse"), A);
%!   endfor
%! endfor

%!testif ; ! isempty (getenv ("GPULINALG_MATRICES"))
%! assert (! isempty (matrices));
%! for A = matrices
%!   A = A{1};
%!   S = sparse ([0, 1.1, 0; -2.3, 0, 1.7]);
%!   D = diag ([0.7, 0, 3i]);
%!   assert_same (gpukron (A, S), kron (A, S));
%!   assert_same (gpukron (S, A), kron (S, A));
%!   assert_same (gpukron (D, gpuArray (A)'), kron (D, A'));
%!   assert_same (gpukron (stored_transposed (A), D), kron (A, D));
%! endfor

%!testif ; ! isempty (getenv ("GPULINALG_MATRICES")) && canUseGPU ()
%! assert (! isempty (matrices));
%! cellfun (@assert_sparse_work, matrices);

%!testif ; ! isempty (getenv ("GPULINALG_MATRICES")) && canUseGPU ()
%! assert (! isempty (matrices));
%! for A = matrices(cellfun (@issquare, matrices))
%!   A = A{1};
%!   dominant = @(A) A + diag (sparse (1 + 2 * sum (abs (A), 2)));
%!   assert_every_form (@ichol, 1e-13, dominant (A + A'));
%!   assert_every_form (@ilu, 1e-13, dominant (A));
%! endfor

## These are too ill-conditioned for the iterates to match Octave's, so the
## residuals that are reported must be the true ones.
%!testif ; ! isempty (getenv ("GPULINALG_MATRICES"))
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert (! isempty (matrices));
%! gpurng (1);
%! for A = matrices
%!   A = A{1};
%!   if (! issquare (A))
%!     A = A * A';
%!   endif
%!   H = (A + A') / 2;
%!   lambda = gather (eigs (gpuArray (H), 3));
%!   assert (lambda, real (eigs (H, 3)), -1e-10);
%!   b = A * cos (1:rows (A))';
%!   [x, ~, relres] = gmres (gpuArray (A), b, 10, 1e-8, 2);
%!   assert (relres <= 1.01 * nthargout (3, @gmres, A, b, 10, 1e-8, 2));
%!   assert (relres, norm (b - A * gather (x)) / norm (b), 1e-8);
%!   [x, ~, relres] = bicgstab (gpuArray (A), b, 1e-8, 5);
%!   assert (relres, norm (b - A * gather (x)) / norm (b), 1e-8);
%!   S = H + 2 * abs (lambda(1)) * speye (rows (H));
%!   [x, flag] = pcg (gpuArray (S), b, 1e-8, 30);
%!   assert (flag == 0 && norm (b - S * gather (x)) <= 2e-8 * norm (b));
%! endfor
