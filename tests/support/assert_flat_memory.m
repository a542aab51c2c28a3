## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{growth} =} assert_flat_memory (@var{calls})
## Make about that many mixed calls, and assert that the back ends hold no more
## memory than after the first round.  Return how many bytes the process and the
## device's use grew by meanwhile.
## @end deftypefn

function growth = assert_flat_memory (calls)

  warning ("off", "gpulinalg:host-fallback", "local");
  [operations, host] = every_operation ();
  x = structfun (@gpuArray, host, "UniformOutput", false);

  run_rounds (operations(:, 1), x, 2);
  live = __gpulinalg__ ("live_bytes");
  used = memory_in_use ();
  run_rounds (operations(:, 1), x, ceil (calls / rows (operations)));
  assert (__gpulinalg__ ("live_bytes"), live);
  growth = memory_in_use () - used;

endfunction

function run_rounds (operations, x, rounds)

  for round = 1:rounds
    for f = operations'
      gather (f{1} (x));
    endfor
    try
      x.A * x.p;
    end_try_catch
  endfor

endfunction

function bytes = memory_in_use ()

  device = gpuDevice ();
  bytes = [memory().ram_used_octave, device.TotalMemory - device.AvailableMemory];

endfunction
