## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Octave's own pcg and gmres, given function handles that apply device
## matrices: 2-D diffusion with IC(0), and convection-diffusion with a
## row-pivoted matrix put back in order and ILU(0).
##
## put/get: @gpuArray/@gather, or @(x) x twice.  (100*scale)^2 unknowns.
## resident = true (default): the right-hand side is a device array, so the
## solvers' own code meets device arrays.  false: the solvers see host
## vectors and each handle copies in and out.
## r = [norm, sum and first entry of the pcg solution; the same for gmres]
## Checked: both converge to the known solution.

function r = builtin_krylov (put, get, scale, resident)

  if (nargin < 4)
    resident = true;
  endif
  m = 100 * scale;  n = m^2;
  rand ("state", 16);
  xtrue = put (1 + rand (n, 1));
  p = randperm (n);
  back(p) = 1:n;

  e = ones (m, 1);
  T = put (spdiags ([-e 2*e -e], -1:1, m, m));
  D = put (spdiags ([-e e], -1:0, m, m));
  I = speye (m);
  A = kron (I, T) + kron (T, I) + 0.1 * speye (n);
  C = A + 0.5 * kron (I, D) + 0.25 * kron (D', I);
  shuffled = C(p,:);
  C = shuffled(back,:);

  R = put (ichol (get (A)));
  Rt = R';
  [L, U] = ilu (get (C));
  L = put (L);  U = put (U);

  if (resident)
    wrap = @(f) f;
    rhs = @(b) b;
  else
    wrap = @(f) @(v) get (f (put (v)));
    rhs = get;
  endif
  [x1, flag1] = pcg (wrap (@(v) A * v), rhs (A * xtrue), 1e-13, 300,
                     wrap (@(v) Rt \ (R \ v)));
  [x2, flag2] = gmres (wrap (@(v) C * v), rhs (C * xtrue), 20, 1e-13, 15,
                       wrap (@(v) L \ v), wrap (@(v) U \ v));
  if (resident)
    x1 = get (x1);  x2 = get (x2);
  endif

  r = [norm(x1); sum(x1); x1(1); norm(x2); sum(x2); x2(1)];

  assert (flag1 == 0 && flag2 == 0);
  assert (norm ([x1, x2] - get (xtrue), Inf) < 2e-9);
endfunction
