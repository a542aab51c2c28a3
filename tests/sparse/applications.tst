## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sparse work on matrices like those from applications, and on the Matrix Market
## files in the folder that GPULINALG_MATRICES names.

%!shared matrices
%! matrices = application_matrices ();

%!test # the generated matrices have the difficulties that they are there for
%! [circuit, network, stiffness, convection, program, acoustics, hollow] = matrices{1:7};
%! assert ([max(sum (circuit != 0, 1)), max(sum (circuit != 0, 2))] > 1024);
%! assert (nnz (diag (circuit)), rows (circuit) - 12);
%! assert (min (abs (nonzeros (circuit))) < 1e-290);
%! assert (issymmetric (network) && all (nonzeros (network) == 1));
%! assert (nthargout (2, @chol, stiffness) == 0 && cond (full (stiffness)) > 1e9);
%! assert (full (max (sum (stiffness != 0))), 108);
%! assert (! issymmetric (convection) && all (diag (convection)) && rcond (full (convection)) < eps);
%! assert (size (program), [110, 235]);
%! assert (iscomplex (acoustics) && ! ishermitian (acoustics));
%! assert (issymmetric (hollow) && nnz (any (hollow)) <= rows (hollow) / 10);

%!function A = read_lines (varargin)
%!  file = tempname ();
%!  fid = fopen (file, "w");
%!  fprintf (fid, "%%%%MatrixMarket matrix coordinate %s\n%% a comment\n", varargin{1});
%!  fprintf (fid, "%s\n", varargin{2:end});
%!  fclose (fid);
%!  cleanup = onCleanup (@() unlink (file));
%!  A = read_matrix_market (file);
%!endfunction

%!test # the reader drops stored zeros, and fills the half that a file leaves out
%! assert_same (read_lines ("real general", "1 3 2", "1 1 0", "1 3 -2.5e1"), sparse ([0, 0, -25]));
%! assert_same (read_lines ("pattern symmetric", "2 2 2", "1 1", "2 1"), sparse ([1, 1; 1, 0]));
%! assert_same (read_lines ("complex hermitian", "2 2 1", "2 1 3 4"), sparse ([0, 3-4i; 3+4i, 0]));

%!test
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

%!test
%! for A = matrices
%!   A = A{1};
%!   S = sparse ([0, 1.1, 0; -2.3, 0, 1.7]);
%!   D = diag ([0.7, 0, 3i]);
%!   assert_same (gpukron (A, S), kron (A, S));
%!   assert_same (gpukron (S, A), kron (S, A));
%!   assert_same (gpukron (D, gpuArray (A)'), kron (D, A'));
%!   assert_same (gpukron (stored_transposed (A), D), kron (A, D));
%! endfor

%!testif ; canUseGPU ()
%! cellfun (@assert_sparse_work, matrices);

%!testif ; canUseGPU ()
%! for A = matrices(cellfun (@issquare, matrices))
%!   A = A{1};
%!   dominant = @(A) A + diag (sparse (1 + 2 * sum (abs (A), 2)));
%!   assert_every_form (@ichol, 1e-13, dominant (A + A'));
%!   assert_every_form (@ilu, 1e-13, dominant (A));
%! endfor

## The matrices are too ill-conditioned for the iterates to match Octave's, so the
## residuals that are reported must be the true ones.
%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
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
