## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## An open quantum system from sparse Kronecker products: a driven atom in a
## leaky cavity (the Jaynes-Cummings model with a Lindblad master equation).
##
## Run it after "pkg load gpulinalg".
## Set "levels", the number of cavity states, before running to change the size.

1;  # a script, not a function file

## "place" is @gpuArray to work on the device, or @(x) x to stay on the host.
function [photons, rho] = evolve (place, levels, t)

  coupling = 1;
  drive = 0.4;
  leak = 0.2;

  lower_cavity = place (spdiags (sqrt (0:levels-1)', 1, levels, levels));
  lower_atom = place (sparse ([0, 1; 0, 0]));
  a = kron (lower_cavity, speye (2));
  s = kron (speye (levels), lower_atom);
  number = a' * a;
  H = coupling * (a' * s + a * s') + drive * (a + a');

  ## d rho(:) / dt = L * rho(:), since vec (A X B) = kron (B.', A) vec (X).
  n = rows (H);
  I = speye (n);
  L = (-1i * (kron (I, H) - kron (H.', I))
       + leak * (kron (conj (a), a) - (kron (I, number) + kron (number.', I)) / 2));

  ## Start with an excited atom and an empty cavity.
  state = place (full (sparse (2, 1, 1, n, 1)));
  v = kron (conj (state), state);
  count = full (number)(:)';

  ## Each step sums the Taylor series of expm (dt * L) * v, and is short enough
  ## for that to be stable.
  steps = ceil ((t(2) - t(1)) * gather (norm (L, 1)) / 3);
  dt = (t(2) - t(1)) / steps;
  photons = zeros (size (t));
  for k = 2:numel (t)
    for step = 1:steps
      term = v;
      for order = 1:8
        term = (dt / order) * (L * term);
        v += term;
      endfor
    endfor
    photons(k) = real (count * v);
  endfor
  rho = gather (reshape (v, n, n));

endfunction

if (! exist ("levels", "var"))
  levels = 100;
endif
t = 0:0.05:3;

evolve (@gpuArray, 4, t(1:2));  # starts the device
tic;
[photons, rho] = evolve (@gpuArray, levels, t);
device_time = toc;
tic;
expected = evolve (@(x) x, levels, t);
octave_time = toc;

assert (photons, expected, 1e-10);
assert (trace (rho), 1, 1e-10);
assert (rho, rho', 1e-10);
printf ("%d equations: %.3f s on %s, %.3f s in plain Octave\n",
        numel (rho), device_time, gpuDevice ().Name, octave_time);

if (have_window_system () && ! isempty (available_graphics_toolkits ()))
  plot (t, photons);
  xlabel ("time");
  ylabel ("photons in the cavity");
endif
