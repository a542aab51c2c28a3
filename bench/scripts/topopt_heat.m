## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Topology optimisation of a heat sink by the SIMP method: in each iteration a sparse
## assembly of bilinear elements, a direct solve, a density filter and a bisection.
##
## put/get: @gpuArray/@gather, or @(x) x twice.  Up to 400 elements a side.
## r = [compliance; highest temperature; volume; greyness; last change]

function r = topopt_heat (put, get, scale)

  n = [16, 80, 200, 400](scale);
  iterations = [3, 8, 8, 6](scale);
  volume = 0.4;  penalty = 3;  kmin = 1e-3;  radius = max (1.5, n / 100);

  k1 = [1, -1; -1, 1];  m1 = [2, 1; 1, 2] / 6;
  KE = put (kron (k1, m1) + kron (m1, k1));
  node = reshape (1:(n+1)^2, n + 1, n + 1);
  edof = put (reshape (node(1:n,1:n), [], 1) + [0, 1, n + 1, n + 2]);
  iK = reshape (kron (edof, ones (4, 1))', [], 1);
  jK = reshape (kron (edof, ones (1, 4))', [], 1);
  ndof = (n + 1)^2;
  sink = node(round (0.45 * n)+1:round (0.55 * n)+1,1);
  free = setdiff (1:ndof, sink);
  f = accumarray (edof(:), 1 / (4 * n^2), [ndof, 1]);

  [dx, dy] = meshgrid (-floor (radius):floor (radius));
  h = put (max (0, radius - hypot (dx, dy)));
  x = put (volume * ones (n));
  Hs = conv2 (ones (n, "like", x), h, "same");
  dv = conv2 (1 ./ Hs, h, "same");
  xphys = x;  T = zeros (ndof, 1, "like", x);

  for iteration = 1:iterations
    kappa = kmin + (1 - kmin) * xphys(:)' .^ penalty;
    K = sparse (iK, jK, reshape (KE(:) * kappa, [], 1), ndof, ndof);
    K = (K + K') / 2;
    T(free) = K(free,free) \ f(free);
    Te = T(edof);
    ce = reshape (sum ((Te * KE) .* Te, 2), n, n);
    compliance = f' * T;
    dc = conv2 (-penalty * (1 - kmin) * xphys .^ (penalty - 1) .* ce ./ Hs, h, "same");

    lo = 1e-12;  hi = 1e3;  # the multiplier of the volume
    while (hi / lo > 1 + 1e-8)
      mid = sqrt (lo * hi);
      xnew = max (0, max (x - 0.2, min (1, min (x + 0.2, x .* sqrt (max (0, -dc) ./ dv / mid)))));
      if (sum (dv(:) .* xnew(:)) > volume * n^2)
        lo = mid;
      else
        hi = mid;
      endif
    endwhile
    change = norm (xnew(:) - x(:), Inf);
    x = xnew;
    xphys = conv2 (x, h, "same") ./ Hs;
  endfor
  r = get ([compliance; max(T); mean(xphys(:)); mean(4 * xphys(:) .* (1 - xphys(:))); change]);

endfunction
