## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## eigs at the ends of a Hermitian gpuArray's spectrum.  On the CPU back end Octave answers.

%!function assert_eigenpairs (A, k, sigma, varargin)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  [V, D, flag] = eigs (gpuArray (A), k, sigma, varargin{:});
%!  assert (isgpuarray (V) && isgpuarray (D) && isequal (flag, 0));
%!  [V, D] = gather (V, D);
%!  A = double (full (A));
%!  lambda = eig (A);
%!  keys = struct ("lm", -abs (lambda), "la", -lambda, "lr", -lambda, "sa", lambda, "sr", lambda);
%!  [~, order] = sort (keys.(lower (sigma)));
%!  order = order(1:k);
%!  if (strcmpi (sigma, "lm") && isreal (A) && 2 * k < rows (A))  # as in Octave
%!    order = sort (order, "descend");
%!  endif
%!  tol = 200 * eps (class (V));
%!  assert (isreal (D) && isreal (V) >= isreal (A));
%!  assert (full (double (D)), diag (lambda(order)), tol * norm (A));
%!  assert (norm (A * V - V * D) <= tol * norm (A));
%!  assert (norm (V' * V - eye (k)) <= tol);
%!endfunction

## Each value must be right to ten digits of its own size, whatever the norm of A.
%!function assert_graded (A, sigma, expected)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  [V, D, flag] = eigs (gpuArray (A), numel (expected), sigma);
%!  [V, D] = gather (V, D);
%!  assert (flag, 0);
%!  assert_same (diag (D), expected(:), 1e-10 / eps, "ulps");
%!  assert (norm (V' * V - eye (columns (V))) <= 1e-12);
%!  assert (norm (A * V - V * D) <= 1e-12 * norm (A, 1));
%!endfunction

%!shared A, Z
%! gpurng (1);
%! randn ("state", 1);
%! e = ones (30, 1);
%! A = spdiags ([-e, (1:30)' - 14, -e], -1:1, 30, 30);
%! Z = A + spdiags ([1i * e, -1i * e], [-2, 2], 30, 30);

%!testif ; canUseGPU ()
%! assert_eigenpairs (A, 4, "lm");
%! assert_eigenpairs (1e-200 * full (A), 1, "LA");
%! assert_eigenpairs (1e200 * A, 2, "sa", struct ("p", 12, "v0", 1:30, "disp", 0));
%! assert_eigenpairs (Z, 2, "sa");
%! assert_eigenpairs (Z, 1, "lr");

%!test # Octave's order, classes and forms
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_same (eigs (gpuArray (-A)), eigs (-A), 1e-13);
%! assert_same (eigs (gpuArray (single (full (A))), [], gpuArray (2)), eigs (single (full (A)), 2), 1e-13);
%! assert_same (nthargout (2, @eigs, gpuArray (A), int8 (2), "sa"), nthargout (2, @eigs, A, 2, "sa"), 1e-13);

%!test # small problems go to eig
%! assert_eigenpairs (A(1:6,1:6), 6, "sa");
%! assert_eigenpairs (single (full (Z)), 15, "lm");
%! assert_eigenpairs (A, 2, "la", struct ("p", 30));
%! assert_same (eigs (gpuArray (3)), 3);

%!testif ; canUseGPU () # invariant subspaces, from which the recurrence has to start again
%! assert_eigenpairs (speye (16), 3, "lm");
%! assert_eigenpairs (sparse (16, 16), 2, "la");
%! assert_eigenpairs (ones (16), 3, "la");
%! assert_eigenpairs (diag ([1, 1, 1, 2 * ones(1, 13)]), 4, "sa");
%! assert_eigenpairs (diag (1:16), 2, "la", struct ("v0", eye (16, 1)));

%!testif ; canUseGPU () # values far below the norm, whether the large ones are wanted or not
%! diagonal = @(d) spdiags (d(:), 0, numel (d), numel (d));
%! assert_graded (diagonal ([1e15, 1e14, (1:200) / 100]), "lm", [1e15, 1e14, 2, 1.99]);
%! assert_graded (diagonal ([1e30, 1e20, 1e10, 1:27]), "sa", 1:2);
%! assert_graded (diagonal ([-1e15, 1e14, 1:28]), "la", [1e14, 28]);
%! assert_graded (diagonal ([1e15, 1e15, 1e15, 1:27]), "lm", [1e15, 1e15, 1e15, 27]);
%! assert_graded (diagonal (10 .^ -(0:5:145)), "lm", 10 .^ -(0:5:25));
%! assert_graded (diagonal (1e13 + (1:30)), "sa", 1e13 + (1:2));
%! for scale = [1e-290, 1e290]
%!   assert_graded (diagonal (scale * [1e15, 1:29]), "lm", scale * [1e15, 29]);
%! endfor

%!testif ; canUseGPU () # boundary conditions imposed by a penalty, also where the basis spans all the rest
%! for n = [14, 30]
%!   B = merge (n == 14, A(1:n,1:n), Z);
%!   lambda = eig (B(2:n-1,2:n-1));
%!   B(1,1) = B(n,n) = 1e15;
%!   assert_graded (B, "sa", lambda(1:2));
%!   assert_graded (B, "la", [1e15, 1e15, lambda(end)]);
%! endfor

%!testif ; canUseGPU () # a full matrix hides its small values only by the rounding of its entries
%! Q = gallery ("orthog", 64);
%! B = Q * diag ([1e14, (1:63) / 64]) * Q';
%! assert (gather (eigs (gpuArray ((B + B') / 2), 2))(2), 63 / 64, 5e-3);

%!testif ; canUseGPU () # zero eigenvalues converge: a path, three paths, a complete graph and low rank
%! P = gallery ("tridiag", 30) - sparse ([1, 30], [1, 30], 1);
%! assert_eigenpairs (P, 2, "sa");
%! assert_eigenpairs (blkdiag (P, P, P), 3, "sa");
%! assert_eigenpairs (24 * eye (24) - 1, 1, "sa");
%! assert_eigenpairs (diag ([zeros(1, 28), 1, 2]), 3, "sa");
%! for n = [14, 16, 25]
%!   assert_eigenpairs (ones (n), 4, "lm");
%! endfor

%!testif ; canUseGPU () # with no products left after the large values, the small ones count as not converged
%! warning ("off", "Octave:eigs:UnconvergedEigenvalues", "local");
%! G = gpuArray (diag ([1e15, (1:29) / 100]));
%! [~, D, flag] = eigs (G, 2, "lm", struct ("maxit", 1));
%! assert_same ({diag(D), flag}, {[1e15; NaN], 1}, 1e-12);
%! [V, D, flag] = eigs (G, 1, "sa", struct ("maxit", 1));
%! assert_same ({V, D, flag}, {NaN(30, 1), NaN, 1});

%!testif ; canUseGPU () # those that have not converged are NaN
%! G = gpuArray (diag ([100, linspace(0, 1, 29)]));
%! options = struct ("maxit", 1, "p", 12);
%! fail ("eigs (G, 3, 'la', options)", "warning", "Only 1 of the 3 requested");
%! warning ("off", "Octave:eigs:UnconvergedEigenvalues", "local");
%! [V, D, flag] = eigs (G, 3, "la", options);
%! assert ({gather(diag (D)), flag}, {[100; NaN; NaN], 1}, 1e-12);
%! assert (abs (gather (V)), [eye(30)(:,1), NaN(30, 2)], 1e-12);
%! options.tol = 0.5;
%! assert (nthargout (3, @eigs, G, 3, "la", options), 0);

%!testif ; canUseGPU () # the basis stays on the device
%! G = gpuArray (spdiags ([9; 8; linspace(0, 1, 998)'], 0, 1000, 1000));
%! assert (downloaded_by (@() nthargout (1:2, @eigs, G, 2)) < 1000);

%!test # an object in the place of the matrix
%! for put = {@gpuArray, @(x) x}
%!   lambda = __gpu_eigs__ (1, opaque_matrix (put{1} (A)), 1, "sa"){1};
%!   assert (isgpuarray (lambda), isgpuarray (put{1} (1)));
%!   assert (gather (lambda), min (eig (A)), 1e-12);
%! endfor

%!test # "la" and "sa" serve a complex matrix on every back end
%! assert_eigenpairs (Z, 3, "la");
%! assert_eigenpairs (Z, 3, "sa");

%!testif ; canUseGPU () # more penalties than can be deflated give NaN, not rounding errors
%! warning ("off", "Octave:eigs:UnconvergedEigenvalues", "local");
%! P = gallery ("tridiag", 60) + sparse (1:3:60, 1:3:60, 1e20, 60, 60);
%! [~, D, flag] = eigs (gpuArray (P), 1, "sa", struct ("p", 5, "maxit", 20));
%! assert_same ({D, flag}, {NaN, 1});

%!error <Invalid number of eigenvalues> eigs (gpuArray (A), 0)
%!error <opts.p must be greater than k> eigs (gpuArray (A), 3, "lm", struct ("p", 3))
%!error <opts.v0 must be n-by-1> eigs (gpuArray (A), 3, "lm", struct ("v0", [1; 2]))
%!error <OPTS argument must be a structure> eigs (gpuArray (A), 3, "lm", 1)
%!error <invalid sigma value> eigs (gpuArray (A), 3, "lr")

%!testif ; canUseGPU ()
%! fail ("eigs (gpuArray (A * Inf), 3)", "must be finite");
%! fail ("eigs (gpuArray (A * Inf), 3, 'sm')", "must be finite");
