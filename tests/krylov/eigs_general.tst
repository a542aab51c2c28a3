## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## eigs with a shift, a matrix B, a function, or a matrix that is not Hermitian.

## The values and their order must be Octave's, for one output and for three.
%!function assert_like_octave (A, varargin)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  assert_same (eigs (gpuArray (A), varargin{:}), eigs (A, varargin{:}), 1e-11, "gpuArray");
%!  [~, D, flag] = eigs (gpuArray (A), varargin{:});
%!  assert_same ({D, flag}, nthargout (2:3, @eigs, A, varargin{:}), 1e-11);
%!endfunction

## The k pairs must be those whose KEY is least among the values LAMBDA.
%!function [V, d] = assert_wanted (A, B, k, sigma, key, lambda = [], varargin)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  warning ("off", "quiet", "local");  # lastwarn would also show warnings that are off
%!  warned = evalc ("[V, D, flag] = eigs (gpuArray (A), B, k, sigma, varargin{:});");
%!  assert ({isgpuarray(V), isgpuarray(D), flag, warned}, {true, true, 0, ""});
%!  [V, d] = gather (V, diag (D));
%!  if (isempty (B))
%!    B = eye (size (A));
%!  endif
%!  if (isempty (lambda))
%!    lambda = eig (full (A), full (B));
%!  endif
%!  assert_same (sort (key (d)), sort (key (lambda))(1:k), 1e-10, "floor");
%!  assert (norm (A * V - B * V * diag (d)) <= 1e-11 * norm (A, 1));
%!  if (ishermitian (A))
%!    assert (isreal (d) && norm (V' * B * V - eye (k)) <= 1e-10);
%!  else
%!    assert (dot (V, B * V), ones (1, k), 1e-10);
%!    assert (min (svd (V)) > 1e-5);
%!  endif
%!endfunction

%!function [V, d] = assert_nearest (A, B, k, sigma, varargin)
%!  [V, d] = assert_wanted (A, B, k, sigma, @(z) abs (z - merge (ischar (sigma), 0, sigma)),
%!                          varargin{:});
%!endfunction

## Symmetric, Hermitian, general, complex, Neumann's, Neumann's with convection, and masses.
%!shared n, A, Z, G, Y, N, C, M, lumped
%! gpurng (1);
%! rand ("state", 1);
%! randn ("state", 1);
%! n = 24;
%! e = ones (n, 1);
%! A = full (spdiags ([-e, (1:n)' - 12.2, -e], -1:1, n, n));
%! Z = A + spdiags ([1i * e, -1i * e], [-2, 2], n, n);
%! G = randn (n);
%! Y = complex (G, randn (n));
%! N = full (gallery ("tridiag", n));
%! C = full (gallery ("tridiag", n, -1.1, 2, -0.9));
%! N -= diag (sum (N, 2));
%! C -= diag (sum (C, 2));
%! M = full (gallery ("tridiag", n, 1, 4, 1));
%! lumped = diag (mod (1:n, 3));

%!test # Octave's order
%! for sigma = {"lm", "be", "sm", 1.3}
%!   assert_like_octave (A, 3, sigma{1});
%! endfor
%! assert_like_octave (A, M, 3, "sa");
%! assert_like_octave (A, M, 3, 0.4);
%! assert_same (eigs (gpuArray (Y), 3, "sr"), eigs (Y, 3, "sr"), 1e-11);
%! assert_same (eigs (gpuArray (A), 3, 1 + 1i), eigs (A, 3, 1 + 1i), 1e-11);

%!testif ; canUseGPU () # with vectors, a complex problem has the most wanted last
%! [~, d] = assert_nearest (Z, M, 3, "sm");
%! assert (issorted (-abs (d)));

%!test # small problems, which eig answers
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for args = {{A, 13, "be"}, {A, M, 12, 0.4}, {G, 12, "li"}, {G, 12, "sm"}, {single(A), 12, "sm"}}
%!   assert_same (eigs (gpuArray (args{1}{1}), args{1}{2:end}), eigs (args{1}{:}), [1e-12, 1e-5],
%!                "gpuArray");
%! endfor

%!testif ; canUseGPU () # the ends of a complex spectrum; k may part two conjugates
%! assert_wanted (sparse (G), [], 3, "lm", @(z) -abs (z));
%! assert_wanted (G, M, 2, "lr", @(z) -real (z));
%! assert_wanted (G, [], 3, "li", @(z) -abs (imag (z)));
%! assert_wanted (G - G', [], 1, "lm", @(z) -abs (z));
%! assert_wanted (sparse (Y), [], 2, "si", @imag);
%! assert_wanted (Y, diag (1:n), 2, "sr", @real);
%! assert_wanted (blkdiag (9, [1, 2; -2, 1], [0, 3; -3, 0], [2, 4; -4, 2]), [], 1, "si",
%!                @(z) abs (imag (z)));

%!testif ; canUseGPU () # multiple eigenvalues of a matrix that is not normal
%! F = kron (eye (3), triu (G(1:10,1:10)) / 4 + diag (1:10));
%! assert_wanted (F, [], 4, "lm", @(z) -abs (z));
%! assert_nearest (F, [], 4, 3.3);

%!function assert_hard_shifts (form, A, Z, G, N, C, M, lumped)
%!  assert_nearest (form (G), [], 3, 1 + 1i);
%!  assert_nearest (form (G), form (M), 3, "sm");
%!  ## At an eigenvalue
%!  assert_nearest (form (N), form (M), 3, "sm");
%!  assert_nearest (form (C), [], 3, "sm");
%!  assert_nearest (form (blkdiag (N, N)), [], 3, 0);
%!  assert_nearest (form (Z), [], 1, eig (Z)(5));
%!  assert_nearest (form (full (diag (1:24))), [], 3, 7);
%!  ## A singular mass matrix
%!  assert_nearest (form (N + eye (24)), form (lumped), 3, "sm");
%!  assert_nearest (form (blkdiag (N, N)), form (blkdiag (lumped, lumped)), 4, "sm");
%!  ## Boundary conditions by a penalty
%!  for F = {N, C}
%!    lambda = eig (F{1}(2:end-1,2:end-1));
%!    F{1}([1, end]) = 1e20;
%!    assert_nearest (form (F{1}), [], 2, "sm", lambda);
%!    assert_nearest (form (F{1}), [], 3, lambda(4), lambda);
%!  endfor
%!endfunction

%!testif ; canUseGPU () # hard shifts of full matrices
%! assert_hard_shifts (@full, A, Z, G, N, C, M, lumped);

%!testif ; canUseGPU () # hard shifts of sparse matrices
%! assert_hard_shifts (@sparse, A, Z, G, N, C, M, lumped);

%!testif ; canUseGPU () # a matrix that is not Hermitian, with a penalty or of low rank
%! F = C;
%! F([1, end]) = 1e20;
%! assert_wanted (F, [], 2, "sr", @real, eig (C(2:end-1,2:end-1)));
%! assert_wanted (G(:,1:2) * G(1:2,:), [], 3, "lm", @(z) -abs (z));

%!testif ; canUseGPU () # a B that is indefinite, or not symmetric, serves with a shift
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for B = {diag((-1) .^ (1:n)), M + triu(G) / 4}
%!   assert_same (sort (abs (eigs (gpuArray (A), B{1}, 3, "sm"))), sort (abs (eig (A, B{1})))(1:3), 1e-10);
%! endfor
%! fail ("eigs (gpuArray (A), -M, 2)", "not positive definite");
%! fail ("eigs (gpuArray (N), N, 2, 'sm')", "singular for every SIGMA");

%!test # a sparse B
%! assert_like_octave (sparse (A), sparse (M), 3, "la");

%!test # B as its Cholesky factor
%! warning ("error", "gpulinalg:host-fallback", "local");
%! B = sparse (M + diag (1:n));
%! q = [2:2:n, 1:2:n];
%! options = struct ("cholB", true, "permB", q);
%! for sigma = {"la", 0.1}
%!   [V, D] = eigs (A, gpuArray (chol (B(q,q))), 2, sigma{1}, options);
%!   assert_same ({D, V' * B * V}, {diag(eigs (A, full (B), 2, sigma{1})), full(eye (2))}, 1e-11, "gpuArray");
%!   assert (gather (norm (A * V - B * V * D)) < 1e-11);
%! endfor

%!function y = device_product (A, x)
%!  assert (isgpuarray (x));
%!  y = A * x;
%!endfunction

%!test # OPTS.v0 takes a function, or a host matrix, to the device
%! warning ("error", "gpulinalg:host-fallback", "local");
%! symmetric = struct ("v0", gpuArray (sin (1:n)'), "issym", true);
%! general = struct ("v0", symmetric.v0, "isreal", false);
%! by = @(F) @(x) device_product (F, x);
%! same = @(observed, expected) assert_same (observed, expected, 1e-11, "gpuArray");
%! same (eigs (A, 2, "la", symmetric), eigs (A, 2, "la"));
%! same (eigs (by (A), n, M, 2, "sa", symmetric), eigs (A, M, 2, "sa"));
%! same (eigs (by (inv (A)), n, 2, 0, symmetric), eigs (A, 2, 0));
%! same (eigs (by (inv (A - M)), n, M, 2, 1, symmetric), eigs (A, M, 2, 1));
%! same (eigs (by (Y), n, [], 2, "lr", general), eigs (Y, 2, "lr"));
%! same (eigs (by (inv (Y - 1i * eye (n))), n, 2, 1i, general), eigs (Y, 2, 1i));
%! [~, D] = eigs (by (A), n, 2, "sa", symmetric);
%! same (D, nthargout (2, @eigs, @(x) A * x, n, 2, "sa", struct ("issym", true)));
%! assert (! isgpuarray (eigs (@(x) A * x, n, 1, "lm", struct ("v0", sin (1:n)'))));

%!testif ; canUseGPU () # those that have not converged are NaN
%! F = gpuArray (diag ([100, linspace(0, 1, 59)]) + diag (ones (59, 1), 1) / 1000);
%! options = struct ("maxit", 1, "p", 12);
%! fail ("eigs (F, 3, 'lr', options)", "warning", "Only 1 of the 3 requested");
%! warning ("off", "Octave:eigs:UnconvergedEigenvalues", "local");
%! [V, D, flag] = eigs (F, 3, "lr", options);
%! assert_same ({abs(V), diag(D), flag}, {[eye(60, 1), NaN(60, 2)], [100; NaN; NaN], 1}, 1e-12);

%!error <invalid sigma value> eigs (gpuArray (G), 2, "la")
%!error <permB vector invalid> eigs (gpuArray (A), M, 2, "lm", struct ("cholB", 1, "permB", ones (n, 1)))

%!testif ; canUseGPU () # conjugate pairs of a real matrix, of which one dwarfs the others
%! rand ("state", 1);
%! pairs = kron (diag ([1e7, 0.8 .^ (0:28)]), [1, 2; -2, 1]) + triu (rand (60), 2) / 50;
%! assert_wanted (pairs, [], 6, "lm", @(z) -abs (z));
