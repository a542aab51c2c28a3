## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## A Gaussian process for two correlated tasks on a grid of 256^3 points, with its
## exact likelihood.  The kernel is a product over the tasks and the three axes,
## and each task has its own noise, so the covariance matrix is a sum of two
## Kronecker products.  Formed, it would take nine petabytes.
##
## Run it after "pkg load gpulinalg".
## Set "side" before running to change the number of points along an axis.

1;  # a script, not a function file

function K = covariance (t, length_scale)

  tasks = [1, 0.8; 0.8, 1];
  A = exp (-(t - t') .^ 2 / (2 * length_scale^2));
  K = gpukronop (tasks, A, A, A);

endfunction

function value = log_likelihood (C, y)
  value = -(y' * (C \ y) + gpulogdet (C) + rows (C) * log (2 * pi)) / 2;
endfunction

if (! exist ("side", "var"))
  side = merge (canUseGPU (), 256, 48);
endif
n = 2 * side^3;
noise = [0.3, 0.6];
N = gpukronop (diag (noise .^ 2), eye (side^3));
scales = [0.1, 0.15, 0.2, 0.3, 0.45];
true_scale = 0.2;

## A draw from the prior, through the eigenvectors of its covariance.
tic;
gpurng (1);
t = gpuArray.linspace (0, 1, side)';
[Q, lambda] = eig (covariance (t, true_scale), "vector");
field = Q * (sqrt (max (lambda, 0)) .* randn (n, 1, "gpuArray"));
y = field + chol (N) * randn (n, 1, "gpuArray");

likelihoods = arrayfun (@(s) gather (log_likelihood (covariance (t, s) + N, y)), scales);
[~, best] = max (likelihoods);
K = covariance (t, scales(best));
posterior_mean = K * ((K + N) \ y);
miss = gather (norm (posterior_mean - field) / sqrt (n));
seconds = toc;

assert (scales(best), true_scale);
assert (miss < min (noise));
printf ("length scale %.2f: log likelihood %.1f\n", [scales; likelihoods]);
printf ("error: %.2f and %.2f measured, %.4f in the posterior mean\n", noise, miss);
printf ("2 tasks at %d^3 points: %.3f s on %s\n", side, seconds, gpuDevice ().Name);
