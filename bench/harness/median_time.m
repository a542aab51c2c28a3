## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{seconds}, @var{result}] =} median_time (@var{work}, @var{slow}, @var{waits})
## The median time of calls of @var{work} after a warm-up, and the last result.
## There are five calls, or as many as fill 20 ms, so that a busy
## host does not decide the time of a short one.  If the second call takes more
## than @var{slow} seconds, the time is the better of those two, and a first that
## takes ten times that stands alone.  Unless @var{waits} is false, each call is
## followed by a wait for the device, which counts.
## @end deftypefn

function [seconds, result] = median_time (work, slow, waits = true)

  persistent last = 0;

  device = gpuDevice ();
  wait (device);
  pause (0.1 * (last > 2e-3 && canUseGPU ()));  # or the card may be at its power limit
  times = [];
  while (true)
    result = [];
    wait (device);
    started = tic ();
    result = work ();
    if (waits)
      wait (device);
    endif
    times(end+1) = toc (started);
    k = numel (times);
    if (k <= 2 && times(k) > merge (k == 1, 10, 1) * slow)
      last = seconds = min (times);
      return;
    elseif (k > 5 && sum (times(2:end)) >= 0.02)
      break;
    endif
  endwhile
  last = seconds = median (times(2:end));

endfunction
