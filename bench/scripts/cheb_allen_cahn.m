## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Allen-Cahn, u_t = ep^2 * Lap (u) + u - u^3 on [-1, 1]^2 with u = -1 on the walls, by
## Chebyshev collocation and Peaceman-Rachford steps that reuse one LU.
##
## put/get: @gpuArray/@gather, or @(x) x twice.  Up to 901 points a side.
## r = [area; its rate of change; energy; highest value; mean along the diagonal]

function r = cheb_allen_cahn (put, get, scale)

  N      = [24, 128, 384, 900](scale);
  nsteps = [5, 40, 60, 64](scale);
  ep = 0.04;  dt = 0.05;

  x = put (cos (pi * (0:N)' / N));
  c = [2; ones(N-1, 1); 2] .* (-1) .^ (0:N)';
  D = (c ./ c') ./ (x - x' + eye (N+1));
  D = D - diag (sum (D, 2));
  D2 = D^2;  A = ep^2 * dt/2 * D2(2:N, 2:N);
  I = put (eye (N-1));
  [L, U, P] = lu (I - A);

  [X, Y] = meshgrid (x);
  [th, rad] = cart2pol (X, Y);
  u = tanh ((0.5 + 0.12 * cos (5*th) - rad) / (sqrt (2) * ep));
  u([1, end], :) = -1;  u(:, [1, end]) = -1;

  area = zeros (nsteps, 1, "like", u);
  for k = 1:nsteps
    v = u(2:N, 2:N);
    v = v ./ sqrt (v .^ 2 + (1 - v .^ 2) * exp (-2*dt));     # exact reaction flow
    w = v + 1;                                           # homogeneous walls
    w = U \ (L \ (P * (w + w * A.')));
    w = (((w + A * w) * P.') / L.') / U.';
    u(2:N, 2:N) = w - 1;
    area(k) = trapz (x, trapz (x, (u + 1) / 2), 2);
    if (any (! isfinite (u(:))))
      error ("blow-up at step %d", k);
    endif
  endfor

  dens = ep^2/2 * ((D * u) .^ 2 + (u * D.') .^ 2) + (1 - u .^ 2) .^ 2 / 4;
  energy = trapz (x, trapz (x, dens), 2);
  rate = polyfit (dt * (1:nsteps)', area, 1);
  s = linspace (-0.6, 0.6, 41);       # resample along the diagonal
  cut = interp2 (flipud (x), flipud (x), rot90 (u, 2), s, s);
  r = get ([area(end); rate(1); energy; max(u(:)); mean(cut)]);

endfunction
