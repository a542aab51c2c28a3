## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Reordering a sparse matrix for a preconditioned solve: a screened Poisson
## problem on a cube whose points are numbered at random.
##
## Run it after "pkg load gpulinalg".
## Set "side", the number of points along an edge, before running to change the
## size.

1;  # a script, not a function file

## Runs on the device if A and b are gpuArrays, and otherwise on the host.
function [x, iterations, B] = solve_in_order (A, b, p)

  B = A(p, p);

  ## Symmetric Gauss-Seidel needs only a triangle of B, so nothing is factorised.
  T = tril (B);
  d = full (diag (B));
  precondition = @(r) T' \ (d .* (T \ r));
  [y, flag, ~, iterations] = pcg (B, b(p), 1e-10, 500, precondition);
  assert (flag, 0);
  x = gather (y(gpuinvperm (p)));

endfunction

if (! exist ("side", "var"))
  side = 70;
endif
n = side ^ 3;
edge = spdiags (ones (side, 1) * [-1, 2, -1], -1:1, side, side);
I = speye (side);
A = gpukron (edge, I, I) + gpukron (I, edge, I) + gpukron (I, I, edge) + speye (n) / 100;
rand ("state", 1);
A = gpuperm (A, randperm (n));
b = rand (n, 1);

p = symrcm (A);  # orderings are computed on the host

solve_in_order (gpuArray (A(1:9, 1:9)), gpuArray (b(1:9)), 1:9);  # starts the device
tic;
[x, iterations, B] = solve_in_order (gpuArray (A), gpuArray (b), p);
device_time = toc;
tic;
expected = solve_in_order (A, b, p);
octave_time = toc;

assert (norm (A * x - b) < 1e-9 * norm (b));
assert (norm (x - expected) < 1e-8 * norm (x));
B = gather (B);
printf ("bandwidth %d before and %d after; %d iterations\n",
        bandwidth (A, "lower"), bandwidth (B, "lower"), iterations);
printf ("%d unknowns: %.3f s on %s, %.3f s in plain Octave\n",
        n, device_time, gpuDevice ().Name, octave_time);

if (have_window_system () && ! isempty (available_graphics_toolkits ()))
  subplot (1, 2, 1);
  spy (A);
  title ("as numbered");
  subplot (1, 2, 2);
  spy (B);
  title ("reverse Cuthill-McKee order");
endif
