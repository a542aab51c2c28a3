## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## A bank of a million Kalman filters.  Each tracks its own target in the plane
## from noisy positions, with a sensor of its own accuracy, and all take a step
## at once: filter k is page k of every array.
##
## Run it after "pkg load gpulinalg".
## Set "filters" before running to change their number.

1;  # a script, not a function file

## Runs on the device if its arrays are gpuArrays.  F, Q and H are one matrix for
## all pages.
function [x, P] = step_bank (x, P, z, F, Q, H, R)

  x = pagemtimes (F, x);
  P = pagemtimes (pagemtimes (F, P), F') + Q;
  HP = pagemtimes (H, P);
  gain = pagemrdivide (pagetranspose (HP), pagemtimes (HP, H') + R);
  x += pagemtimes (gain, z - pagemtimes (H, x));
  P -= pagemtimes (gain, HP);

endfunction

## One step of one filter, in plain Octave.
function [x, P] = step_filter (x, P, z, F, Q, H, R)

  x = F * x;
  P = F * P * F' + Q;
  gain = (H * P)' / (H * P * H' + R);
  x += gain * (z - H * x);
  P -= gain * H * P;

endfunction

if (! exist ("filters", "var"))
  filters = 1e6;
endif
steps = 20;

## The state is position and velocity, and random accelerations drive it.
I = [1, 0; 0, 1];
F = kron ([1, 1; 0, 1], I);
push = 0.1 * kron ([0.5; 1], I);
Q = push * push';
H = kron ([1, 0], I);

gpurng (1);
noise = 0.5 + rand (1, 1, filters, "gpuArray");
R = noise .^ 2 .* I;
truth = randn (4, 1, filters, "gpuArray");
z = cell (1, steps);
for t = 1:steps
  truth = pagemtimes (F, truth) + pagemtimes (push, randn (2, 1, filters, "gpuArray"));
  z{t} = pagemtimes (H, truth) + noise .* randn (2, 1, filters, "gpuArray");
endfor

x = zeros (4, 1, filters, "gpuArray");
P = gpuArray (full (eye (4)));
step_bank (x, P, z{1}, F, Q, H, R);  # loads the kernels
wait (gpuDevice ());
tic;
for t = 1:steps
  [x, P] = step_bank (x, P, z{t}, F, Q, H, R);
endfor
wait (gpuDevice ());
device_time = toc;

## Plain Octave runs a sample of the filters.
sample = min (filters, 500);
first = @(A) gather (A(:,:,1:sample));
[measured, covariance] = deal (cellfun (first, z, "UniformOutput", false), first (R));
expected = zeros (4, 1, sample);
tic;
for k = 1:sample
  [xk, Pk] = deal (zeros (4, 1), eye (4));
  for t = 1:steps
    [xk, Pk] = step_filter (xk, Pk, measured{t}(:,:,k), F, Q, H, covariance(:,:,k));
  endfor
  expected(:,:,k) = xk;
endfor
octave_time = toc;

assert (first (x), expected, 1e-9);
miss = @(position) gather (sqrt (mean (sumsq (position - pagemtimes (H, truth))(:))));
printf ("position error: %.3f measured, %.3f filtered\n", miss (z{end}), miss (pagemtimes (H, x)));
printf ("%d filters, %d steps: %.3f s on %s, %.3f s in plain Octave for %d of them\n",
        filters, steps, device_time, gpuDevice ().Name, octave_time, sample);
