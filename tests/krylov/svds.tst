## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## svds of gpuArrays.

%!function assert_triplets (A, k, sigma, varargin)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  [U, S, V, flag] = svds (gpuArray (A), k, sigma, varargin{:});
%!  assert (isgpuarray (U) && isgpuarray (S) && isgpuarray (V) && ! isgpuarray (flag) && ! flag);
%!  [U, S, V] = gather (U, S, V);
%!  s = svd (full (A));
%!  [~, order] = sort (merge (ischar (sigma), -s, abs (s - sigma)));
%!  tol = 1e-12 * max (s(1), 1);
%!  assert (sort (diag (S)), sort (s(order(1:k))), tol);
%!  assert (norm (A * V - U * S) + norm (A' * U - V * S) <= 100 * tol);
%!  assert ([U' * U, V' * V], [eye(k), eye(k)], 1e-12);
%!endfunction

%!shared A, Z, N
%! gpurng (1);
%! rand ("state", 1);
%! randn ("state", 1);
%! A = sparse (randn (20, 14));
%! Z = complex (A, randn (20, 14))';
%! N = gallery ("tridiag", 16) - sparse ([1, 16], [1, 16], 1);

%!function assert_like_octave (A, varargin)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  assert_same (svds (gpuArray (A), varargin{:}), svds (A, varargin{:}), 1e-11, "gpuArray");
%!  [~, S, ~, flag] = svds (gpuArray (A), varargin{:});
%!  assert_same ({S, flag}, nthargout ([2, 4], @svds, A, varargin{:}), 1e-11);
%!endfunction

%!test # Octave's order, classes and forms
%! assert_like_octave (A);
%! assert_like_octave (full (A), 2, 4.1);
%! assert_like_octave (full (A(1:14,:)), 2, 0);
%! assert_like_octave (A(1:3,:), 5);
%! assert_same (svds (Z, 2, "L", struct ("v0", gpuArray (sin (1:34)'))), svds (Z, 2), 1e-11, "gpuArray");

%!testif ; canUseGPU () # the largest, also if multiple or zero
%! assert_triplets (Z, 2, "L", struct ("tol", 1e-14, "p", 12));
%! assert_triplets (blkdiag (A, A), 3, "L");
%! assert_triplets (A(:,1:2) * A(1:2,:), 3, "L");
%! assert_triplets (sparse (12, 10), 2, "L");

%!testif ; canUseGPU () # shifts of sparse matrices, whose shape adds no zero
%! assert_like_octave (A, 2, 4.1);
%! assert_triplets (A, 2, 0);
%! assert_triplets (sparse (Z), 3, 0.1);
%! assert_triplets (A, 2, svd (full (A))(4));
%! assert_triplets (N, 3, 0);
%! assert_triplets ([N; N], 2, 0);

%!testif ; canUseGPU () # what has not converged is left out
%! warning ("off", "Octave:eigs:UnconvergedEigenvalues", "local");
%! G = gpuArray (diag ([1000, linspace(0, 1, 29)]));
%! options = struct ("maxit", 1, "p", 16);
%! evalc ("[U, S, V, flag] = svds (G, 3, 'L', options);");
%! assert_same ({full(S), size(U), flag}, {1000, [30, 1], true}, 1e-12);
%! assert (lastwarn (), "svds: returning fewer singular values than requested");

%!error <SIGMA must be a positive real value> svds (gpuArray (A), 2, -1)
%!error <OPTS must be a structure> svds (gpuArray (A), 2, "L", 1)
%!error <OPTS.v0 must be a vector> svds (gpuArray (A), 2, "L", struct ("v0", 1:3))
