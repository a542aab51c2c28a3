## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The ground state of the transverse-field Ising chain,
##
##   H = -J (Z1 Z2 + Z2 Z3 + ...) - h (X1 + X2 + ...),
##
## for 26 spins.  H has 67 million rows, and is kept as 51 Kronecker products of
## 2x2 matrices and identities.  The basis of eigs takes about 12 GB.
##
## Run it after "pkg load gpulinalg".
## Set "spins" before running to change their number.

if (! exist ("spins", "var"))
  spins = merge (canUseGPU (), 26, 16);
endif
J = h = 1;  # the critical point

X = gpuArray ([0, 1; 1, 0]);
Z = gpuArray ([1, 0; 0, -1]);
H = -h * gpukronsum (repmat ({X}, 1, spins){:});
for k = 1:spins-1
  H -= J * gpukronop (eye (2^(k-1)), Z, Z, eye (2^(spins-k-1)));
endfor

## The ground state has no sign changes, so ones are a good start.
tic;
options = struct ("v0", ones (2^spins, 1, "gpuArray"), "tol", 1e-8);
[psi, energy] = eigs (H, 1, "sa", options);
energy = gather (energy);
seconds = toc;

## As free fermions, the chain has the singular values of a bidiagonal matrix for energies.
exact = -sum (svd (h * eye (spins) + J * diag (ones (spins - 1, 1), 1)));
assert (energy, exact, -1e-10);

middle = floor (spins / 2);
field = gpukronop (eye (2^middle), X, eye (2^(spins-middle-1)));
printf ("energy %.10f, exactly %.10f\n", energy, exact);
printf ("<X> in the middle: %.4f\n", gather (psi' * (field * psi)));
printf ("%d spins: %.3f s on %s\n", spins, seconds, gpuDevice ().Name);
