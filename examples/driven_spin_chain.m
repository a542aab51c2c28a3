## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## A Heisenberg chain of 24 spins in a static field along z, driven by a field
## that rotates about z.  In the frame that rotates with the drive,
##
##   H = J (S1 . S2 + S2 . S3 + ...) + detuning * Sz + drive * Sx,
##
## where Sz and Sx are sums over all spins.  H has 17 million rows, and expmv
## evolves a state by products with it alone.
##
## Run it after "pkg load gpulinalg".
## Set "spins" before running to change their number.

if (! exist ("spins", "var"))
  spins = merge (canUseGPU (), 24, 14);
endif
J = 1;
detuning = 0.6;
drive = 0.8;

x = [0, 1; 1, 0] / 2;
y = [0, -1i; 1i, 0] / 2;
z = [1, 0; 0, -1] / 2;
over_all_spins = @(s) gpukronsum (repmat ({gpuArray(s)}, 1, spins){:});
bond = gpuArray (kron (x, x) + kron (y, y) + kron (z, z));
H = over_all_spins (detuning * z + drive * x);
for k = 1:spins-1
  H += J * gpukronop (eye (2^(k-1)), bond, eye (2^(spins-k-1)));
endfor
Sz = over_all_spins (z);

## The last third of the spins point down, and the others up.
down = floor (spins / 3);
psi = zeros (2^spins, 1, "gpuArray");
psi(2^down) = 1;

tic;
step = pi / 4;
times = (1:8) * step;
magnetisation = zeros (size (times));
for k = 1:numel (times)
  psi = expmv (H, psi, -1i * step);
  magnetisation(k) = gather (real (psi' * (Sz * psi)));
endfor
seconds = toc;

## The exchange entangles the spins but conserves their sum, which follows Rabi's formula.
frequency = hypot (detuning, drive);
flipped = (drive / frequency * sin (frequency * times / 2)) .^ 2;
exact = (spins / 2 - down) * (1 - 2 * flipped);
assert (magnetisation, exact, 1e-10);

printf ("t = %.3f: <Sz> = %13.10f, exactly %13.10f\n", [times; magnetisation; exact]);
printf ("%d spins: %.3f s on %s\n", spins, seconds, gpuDevice ().Name);
