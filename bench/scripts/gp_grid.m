## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Gaussian process on a 3-D grid: K = K3 (x) K2 (x) K1 is never formed.
## Per-dimension eig, log determinant, solves with K + s2*I, over a sweep of
## length scales; then prediction on a shifted grid.
##
## put/get: @gpuArray/@gather, or @(x) x twice.  About (6.25*scale^2)^3
## points: 10^6 at scale 4.
## r = [best log likelihood; its log determinant; its index; norm of the
##      mean; mean variance]
## Checked: (K + s2*I)*alpha = y.

function r = gp_grid (put, get, scale)

  n = round (6.25 * scale^2) + [1, 0, -1];  N = prod (n);  s2 = 0.05;
  randn ("seed", 1);
  x = cell (1, 3);
  for d = 1:3
    x{d} = put (linspace (0, 1, n(d))');
  endfor
  [X1, X2, X3] = ndgrid (x{:});
  y = sin (4 * X1(:)) .* cos (3 * X2(:)) + X3(:) .^ 2 + sqrt (s2) * put (randn (N, 1));
  kern = @(a, b, ell) exp (-(a - b') .^ 2 / (2 * ell^2));

  ells = linspace (0.1, 0.8, 3 * scale^2);
  best = -Inf;
  for k = 1:numel (ells)
    for d = 1:3
      K{d} = kern (x{d}, x{d}, ells(k));
      [Q{d}, D] = eig (K{d});
      lam{d} = max (diag (D), 0);
    endfor
    ev = kron (lam{3}, kron (lam{2}, lam{1})) + s2;
    Qt = cellfun (@transpose, Q, "UniformOutput", false);
    alpha = kron_times (Q, kron_times (Qt, y) ./ ev);
    logdet = sum (log (ev));
    lml = -0.5 * (y' * alpha + logdet + N * log (2 * pi));
    if (lml > best)
      best = lml;
      fit = struct ("k", k, "alpha", alpha, "logdet", logdet, "ev", ev, "Q", {Q}, "K", {K});
    endif
  endfor

  for d = 1:3
    Ks{d} = kern (x{d}(1:end-1) + diff (x{d}) / 2, x{d}, ells(fit.k));
    W{d} = (Ks{d} * fit.Q{d}) .^ 2;
  endfor
  mu = kron_times (Ks, fit.alpha);
  v = 1 - kron_times (W, 1 ./ fit.ev);

  r = get ([best; fit.logdet; fit.k; norm(mu); mean(v)]);
  assert (get (norm (kron_times (fit.K, fit.alpha) + s2 * fit.alpha - y) / norm (y)) < 1e-7);
endfunction

## (A{3} (x) A{2} (x) A{1}) * x, one mode at a time.
function y = kron_times (A, x)
  T = reshape (x, cellfun (@columns, A));
  for d = 1:3
    s = size (T);
    T = reshape (A{d} * reshape (T, s(1), []), [rows(A{d}), s(2:3)]);
    T = permute (T, [2, 3, 1]);
  endfor
  y = T(:);
endfunction
