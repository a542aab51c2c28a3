## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## One implicit step of 3-D heat flow on a badly numbered mesh.  The matrix
## is assembled and permuted on the device; the ordering and the incomplete
## Cholesky factor come from the host; then a hand-written PCG runs.
##
## put/get: @gpuArray/@gather, or @(x) x twice.  (20*scale)^3 unknowns.
## r = [norm of x; b'*x; largest x; x(1); nnz (A); position-weighted sum of
##      the permuted diagonal]
## Checked: the known solution is recovered; permuting back restores A.

function r = reordered_pcg (put, get, scale)

  m = 20 * scale;  n = m^3;
  rand ("state", 15);
  q = randperm (n);
  capacity = put (0.05 + 0.1 * rand (n, 1));
  xtrue = put (1 + rand (n, 1));

  T = put (spdiags (ones (m, 1) * [-1 2 -1], -1:1, m, m));
  I = speye (m);
  A0 = kron (I, kron (I, T)) + kron (I, kron (T, I)) + kron (T, kron (I, I));
  A0 = A0 + spdiags (capacity, 0, n, n);
  A = A0(q,q);
  b = A * xtrue;

  p = symrcm (get (A));
  B = A(p,p);
  L = put (ichol (get (B)));

  res = b(p);
  u = zeros (n, 1, "like", b);
  z = L' \ (L \ res);
  dirn = z;
  rz = res' * z;
  stop = 1e-13 * norm (b);
  for it = 1:500
    w = B * dirn;
    step = rz / (dirn' * w);
    u += step * dirn;
    res -= step * w;
    if (norm (res) < stop)
      break;
    endif
    z = L' \ (L \ res);
    rz_old = rz;
    rz = res' * z;
    dirn = z + (rz / rz_old) * dirn;
  endfor
  x = u;
  x(p) = u;

  r = get ([norm(x); b' * x; max(x); x(1); nnz(A);
            (1:n) * full(diag (A)) / n]);

  assert (it < 500);
  assert (get (norm (x - xtrue, Inf)) < 1e-9);
  back(p) = 1:n;
  assert (nnz (B(back,:)(:,back) - A) == 0);
endfunction
