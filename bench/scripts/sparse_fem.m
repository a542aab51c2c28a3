## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sparse work: bilinear elements assembled from triplets, Dirichlet conditions
## by A(free,free), pcg with ichol, gmres with ilu, a direct solve, Gauss-Seidel
## and Jacobi sweeps, and PageRank.
##
## put/get: @gpuArray/@gather, or @(x) x twice.  14*scale^2 elements a side,
## and 120*scale^6 pages.
## r = [compliance by pcg; by backslash; norm of the gmres solution; residual
##      after Gauss-Seidel; after Jacobi; the top three ranks]
## Checked: both solvers converge; the ranks sum to 1.

function r = sparse_fem (put, get, scale)

  rand ("seed", 4);
  n = 14 * scale^2;
  N = (n + 1)^2;
  id = reshape (1:N, n + 1, n + 1);
  c = id(1:n, 1:n)(:);
  el = put ([c, c + 1, c + n + 2, c + n + 1]);
  Ke = [4, -1, -2, -1; -1, 4, -1, -2; -2, -1, 4, -1; -1, -2, -1, 4] / 6;
  kappa = put (0.5 + rand (n^2, 1));
  I = kron (el, ones (4, 1))';  J = kron (el, ones (1, 4))';
  A = sparse (I(:), J(:), reshape (Ke(:) * kappa', [], 1), N, N);
  A = (A + A') / 2;
  f = accumarray (el(:), 1 / (4 * n^2), [N, 1]);

  fixed = unique ([id(1,:), id(end,:), id(:,1)', id(:,end)']);
  free = setdiff (1:N, fixed);
  u = zeros (N, 1, "like", f);  u(id(1,:)) = 0.01;
  Af = A(free,free);
  b = f(free) - A(free,fixed) * u(fixed);
  nf = numel (free);

  Lc = ichol (Af);
  [u(free), flag] = pcg (Af, b, 1e-10, 1000, Lc, Lc');
  assert (get (flag) == 0);
  ud = Af \ b;

  e = ones (nf, 1, "like", b);
  C = Af + 0.3 * spdiags ([-e, e], [-1, 0], nf, nf);
  [Li, Ui] = ilu (C);
  [z, flag] = gmres (C, b, 20, 1e-10, 100, Li, Ui);
  assert (get (flag) == 0);

  x = zeros (nf, 1, "like", b);  y = x;
  Lo = tril (Af);  d = diag (Af);
  for k = 1:10 * scale
    x = x + Lo \ (b - Af * x);
    y = y + 0.8 * (b - Af * y) ./ d;
  endfor

  np = 120 * scale^6;
  G = sparse (put (ceil (np * rand (6 * np, 1) .^ 2)), put (ceil (np * rand (6 * np, 1))), 1, np, np);
  G = spones (G - diag (diag (G)));
  out = full (sum (G, 1))';
  dangling = out == 0;
  W = G * spdiags (1 ./ max (out, 1), 0, np, np);
  p = ones (np, 1, "like", b) / np;
  for k = 1:30
    p = 0.85 * (W * p + sum (p(dangling)) / np) + 0.15 / np;
  endfor
  top = sort (p, "descend");
  assert (get (abs (sum (p) - 1)) < 1e-10);

  r = get (full ([b' * u(free); b' * ud; norm(z); norm(b - Af * x); norm(b - Af * y); top(1:3)]));
endfunction
