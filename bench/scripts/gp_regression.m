## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Exact Gaussian-process regression: kernel matrix, Cholesky factor, log
## marginal likelihood and its gradient, prediction, and prior draws.
##
## put/get: @gpuArray/@gather, or @(x) x twice.  750*scale training points.
## r = [log likelihood; its derivative by log length scale; norm of the mean;
##      mean variance; largest variance; mean square of the prior draws]
## Checked: K*alpha = y; 0 < variance < 1; whitening undoes colouring.

function r = gp_regression (put, get, scale)

  n = 750 * scale;  m = 250 * scale;  dim = 4;
  ell = 0.6;  noise = 0.1;
  rand ("state", 12);  randn ("state", 12);
  X = put (2 * rand (n, dim) - 1);
  Xs = put (2 * rand (m, dim) - 1);
  y = sin (3 * X(:,1)) + X(:,2) .* X(:,3) + sqrt (noise) * put (randn (n, 1));
  Z = put (randn (n, m));

  sqdist = @(A, B) max (sum (A .^ 2, 2) + sum (B .^ 2, 2)' - 2 * (A * B'), 0);
  D = sqdist (X, X) / ell^2;
  Kf = exp (-D / 2);
  K = Kf + noise * eye (n);

  L = chol (K, "lower");
  alpha = L' \ (L \ y);
  lml = -0.5 * (y' * alpha) - sum (log (diag (L))) - n / 2 * log (2 * pi);

  Kinv = L' \ (L \ eye (size (K)));
  grad = 0.5 * sum (sum ((alpha * alpha' - Kinv) .* (Kf .* D)));

  Ks = exp (-sqdist (X, Xs) / (2 * ell^2));
  mu = Ks' * alpha;
  V = L \ Ks;
  s2 = 1 - sum (V .^ 2, 1)';
  draws = L * Z;

  r = get ([lml; grad; norm(mu); mean(s2); max(s2); mean(draws(:) .^ 2)]);

  assert (get (norm (K * alpha - y) / norm (y)) < 1e-10);
  assert (get (all (s2 > 0 & s2 < 1)));
  assert (get (norm (L \ draws(:,1:4) - Z(:,1:4), "fro")) < 1e-9);
endfunction
