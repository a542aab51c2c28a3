## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Driven, damped XXZ spin chain.  The Liouvillian is assembled from sparse
## complex Kronecker products and the state is advanced with RK4.
##
## put/get: @gpuArray/@gather, or @(x) x twice.  scale 1..4: 6..9 spins.
## r = [trace; purity; <Z_1>; <Z_n>; <Y_1>; energy; Frobenius norm of L]
## Checked: trace and Hermiticity are kept; the total magnetisation of the
## start state changes at the rate given by the damping alone.

function r = lindblad_chain (put, get, scale)

  n = 5 + round (scale);
  d = 2^n;
  steps = 40;  dt = 0.01;  gamma = 0.3;
  rand ("state", 11);
  field = rand (n, 1) - 0.5;

  sx = put (sparse ([0 1; 1 0]));
  sy = put (sparse ([0 -1i; 1i 0]));
  sz = put (sparse ([1 0; 0 -1]));
  sm = (sx - 1i * sy) / 2;
  site = @(op, k) kron (speye (2^(k-1)), op, speye (2^(n-k)));
  bond = @(op, k) kron (kron (eye (2^(k-1)), kron (op, op)), eye (2^(n-k-1)));

  H = 0.8 * site (sx, 1) + 0.3 * site (sy, n);
  Mz = put (sparse (d, d));
  for k = 1:n
    H = H + field(k) * site (sz, k);
    Mz = Mz + site (sz, k);
  endfor
  for k = 1:n-1
    H = H + bond (sx, k) + bond (sy, k) + 0.7 * bond (sz, k);
  endfor

  I = speye (d);
  L = -1i * (kron (I, H) - kron (H.', I));
  for k = 1:n
    C = sqrt (gamma) * site (sm, k);
    CC = C' * C;
    L = L + kron (conj (C), C) - 0.5 * (kron (I, CC) + kron (CC.', I));
  endfor

  psi = put ([1; 0]);
  for k = 2:n
    psi = kron (psi, put ([mod(k, 2); 1 - mod(k, 2)]));
  endfor
  rho = psi * psi';
  v = rho(:);
  rate = get (real (trace (Mz * reshape (L * v, d, d))));
  assert (rate, -2 * gamma * ceil (n / 2), 1e-10);

  for s = 1:steps
    k1 = L * v;
    k2 = L * (v + dt / 2 * k1);
    k3 = L * (v + dt / 2 * k2);
    k4 = L * (v + dt * k3);
    v = v + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
  endfor

  rho = reshape (v, d, d);
  expect = @(op) real (trace (op * rho));
  r = get ([real(trace (rho)); sum(abs (v) .^ 2); expect(site (sz, 1));
            expect(site (sz, n)); expect(site (sy, 1)); expect(H);
            norm(L, "fro")]);

  assert (r(1), 1, 1e-11);
  assert (get (norm (rho - rho', "fro")) < 1e-11);
endfunction
