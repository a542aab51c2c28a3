## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Gaussian-process regression: a Cholesky factor and triangular solves give the
## mean and the uncertainty of a curve fitted to noisy samples.
##
## Run it after "pkg load gpulinalg".
## Set "samples" before running to change the size.

1;  # a script, not a function file

## Runs on the device if x is a gpuArray, and otherwise on the host.
function [fit, deviation] = regress_curve (x, y, points, noise)

  covariance = @(a, b) exp (-(a - b') .^ 2 / 2);

  ## R remembers that it is triangular, and R' is not a copy.
  R = chol (covariance (x, x) + noise ^ 2 * eye (numel (x)));
  W = R' \ covariance (x, points);
  fit = W' * (R' \ y);
  deviation = sqrt (1 - sumsq (W)');
  [fit, deviation] = gather (fit, deviation);

endfunction

if (! exist ("samples", "var"))
  samples = 4000;
endif
curve = @(x) sin (x) + cos (x / 3);
noise = 0.2;
rand ("state", 1);
randn ("state", 1);
x = 20 * rand (samples, 1);
y = curve (x) + noise * randn (samples, 1);
points = linspace (0, 20, ceil (samples / 4))';

regress_curve (gpuArray (x(1:2)), y(1:2), points, noise);  # starts the device
tic;
[fit, deviation] = regress_curve (gpuArray (x), y, points, noise);
device_time = toc;
tic;
expected = regress_curve (x, y, points, noise);
octave_time = toc;

assert (fit, expected, 1e-8);
assert (all (abs (fit - curve (points)) < 4 * deviation));
printf ("%d samples: %.3f s on %s, %.3f s in plain Octave\n",
        samples, device_time, gpuDevice ().Name, octave_time);

if (have_window_system () && ! isempty (available_graphics_toolkits ()))
  plot (x, y, ".", "color", [0.8, 0.8, 0.8], points, fit, "b",
        points, fit + 2 * deviation * [-1, 1], "b:");
  legend ("samples", "fit", "two standard deviations");
endif
