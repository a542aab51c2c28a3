## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The script behind "make demo": the package's operations beside plain Octave.

1;

## The result, and the better time of two runs.
function [result, seconds] = timed (operation, operands)
  seconds = Inf;
  for attempt = 1:2
    result = [];
    start = tic ();
    result = operation (operands{:});
    wait (gpuDevice ());
    seconds = min (seconds, toc (start));
  endfor
endfunction

function compare (label, ours, builtin_one, varargin)
  [expected, octave_time] = timed (builtin_one, varargin);
  [from_host, host_time] = timed (ours, varargin);
  on_device = cellfun (@gpuArray, varargin, "UniformOutput", false);
  [from_device, device_time] = timed (ours, on_device);

  differences = [norm((from_host - expected)(:,:), "fro"), ...
                 norm((gather (from_device) - expected)(:,:), "fro")] ...
                / norm (expected(:,:), "fro");
  printf ("%-38s %9.1f %9.1f %5.1fx %9.2f %7.1fx %11.1e\n", label,
          1e3 * octave_time, 1e3 * host_time, octave_time / host_time,
          1e3 * device_time, octave_time / device_time, max (differences));
  fflush (stdout);
  if (! all (differences < 1e-12))
    error ("%s differs from Octave's answer", label);
  endif
endfunction

## kron (A, A, A) * x, as it is done without forming the product.
function x = along_each_mode (A, x)
  for mode = 1:3
    x = reshape (x, columns (A), []).' * A.';
  endfor
  x = x(:);
endfunction

function B = loop_of_solves (A, B)
  for k = 1:size (A, 3)
    B(:,:,k) = A(:,:,k) \ B(:,:,k);
  endfor
endfunction

warning ("off", "backtrace");
device = gpuDevice ();
printf ("\nBack end %s on %s\n\n", device.Backend, device.Name);
printf ("%-38s %9s %16s %18s %11s\n", "Times in ms", "Octave", "host operands",
        "gpuArray operands", "difference");

rand ("state", 1);
n = merge (strcmp (device.Backend, "cpu"), 2000, 4000);
L = tril (rand (n)) + n * eye (n);
B = rand (n);
side = n / 40;
T = spdiags (ones (side, 1) * [-1, 2, -1], -1:1, side, side);
I = speye (side);
S = kron (T, I, I) + kron (I, T, I) + kron (I, I, T);

compare ("gpukron  70x70 with 70x70", @gpukron, @kron, rand (70), rand (70));
compare (sprintf ("gputrmm  lower * full, n = %d", n), @gputrmm, @mtimes, L, B);
compare (sprintf ("gputrsm  lower \\ full, n = %d", n), @gputrsm, @mldivide, L, B);
compare (sprintf ("gpuperm  A(p,p), %.1fM nonzeros", nnz (S) / 1e6), @gpuperm,
         @(A, p) A(p, p), S, randperm (rows (S)));
compare (sprintf ("gpukronop  kron (A, A, A) * x, %d^3", 2 * side),
         @(A, x) gpukronop (A, A, A) * x, @along_each_mode, rand (2 * side), rand (8 * side^3, 1));
compare ("pagemldivide  100,000 systems of 4x4", @pagemldivide, @loop_of_solves,
         rand (4, 4, 1e5) + 4 * full (eye (4)), rand (4, 1, 1e5));

puts (["\nTo try next:\n", ...
       "  make run ARGS=examples/ising_chain.m   a spin chain as a Kronecker operator\n", ...
       "  make run ARGS=examples/kalman_bank.m   a million Kalman filters as pages\n", ...
       "  make install                           then pkg load gpulinalg, and help gpulinalg\n"]);
