## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Poisson's equation in 2-D and 3-D by fast diagonalisation, a Lyapunov
## equation by sylvester, and pseudo-spectral steps of 2-D Navier-Stokes.
##
## put/get: @gpuArray/@gather, or @(x) x twice.  Grids of (32*scale^2)^2 and
## (8*scale^2)^3 points.
## r = [largest 2-D value; largest 3-D value; trace of the Gramian; energy;
##      enstrophy; largest vorticity gradient]
## Checked: the residuals of the three solves.

function r = fast_poisson (put, get, scale)

  randn ("seed", 3);
  n = 32 * scale^2;  h = 1 / (n + 1);
  x = put ((1:n)' * h);
  T = put (toeplitz ([2, -1, zeros(1, n - 2)])) / h^2;
  [XX, YY] = meshgrid (x, x);
  F = exp (-50 * ((XX - 0.3) .^ 2 + (YY - 0.6) .^ 2));
  [Q, lam] = eig (T, "vector");
  U = Q * ((Q' * F * Q) ./ (lam + lam')) * Q';
  assert (get (norm (T * U + U * T - F, "fro") / norm (F, "fro")) < 1e-8);

  m = 8 * scale^2;
  T3 = put (toeplitz ([2, -1, zeros(1, m - 2)])) * (m + 1)^2;
  [Q3, D3] = eig (T3);  l3 = diag (D3);
  F3 = put (randn (m, m, m));
  den = l3 + l3' + reshape (l3, 1, 1, m);
  U3 = all_modes (Q3, all_modes (Q3', F3) ./ den);
  P = zeros (m + 2, m + 2, m + 2, "like", U3);
  P(2:end-1, 2:end-1, 2:end-1) = U3;
  lap = diff (P(:, 2:end-1, 2:end-1), 2, 1) + diff (P(2:end-1, :, 2:end-1), 2, 2) ...
        + diff (P(2:end-1, 2:end-1, :), 2, 3);
  assert (get (norm (lap(:) * (m + 1)^2 + F3(:)) / norm (F3(:))) < 1e-9);

  k = n / 2;
  A = put (randn (k)) / sqrt (k) - 2 * eye (k);  B = put (randn (k, 2));
  G = sylvester (A, A', -B * B');
  assert (get (norm (A * G + G * A' + B * B', 1)) < 1e-8);

  kk = put ([0:n/2-1, -n/2:-1]);
  [KX, KY] = meshgrid (kk);
  K2 = KX .^ 2 + KY .^ 2;  K2inv = 1 ./ K2;  K2inv(1,1) = 0;
  keep = abs (KX) < n / 3 & abs (KY) < n / 3;
  w = fft2 (put (randn (n))) .* exp (-K2 / 32) * n / 8;
  dt = 2e-3;  decay = exp (-1e-3 * K2 * dt);
  for step = 1:5 * scale^2
    psi = w .* K2inv;
    u = real (ifft2 (1i * KY .* psi));  v = real (ifft2 (-1i * KX .* psi));
    wx = real (ifft2 (1i * KX .* w));  wy = real (ifft2 (1i * KY .* w));
    w = decay .* (w - dt * keep .* fft2 (u .* wx + v .* wy));
  endfor
  W = real (ifft2 (w));

  r = get ([max(U(:)); max(U3(:)); trace(G); mean(u(:) .^ 2 + v(:) .^ 2) / 2;
            var(W(:)); max(max (hypot (wx, wy)))]);
endfunction

function T = all_modes (Q, T)
  m = rows (Q);
  for d = 1:3
    T = shiftdim (reshape (Q * T(:,:), m, m, m), 1);
  endfor
endfunction
