## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{rows}, @var{machine}] =} time_peers (@var{rows}, @var{small})
## Have one Python process time the peers of all rows, before Octave takes any
## of the card's memory.  @var{machine} gets their versions in @code{peers}, and
## the bytes read and written per second by a copy in @code{copy_rate}.
## @end deftypefn

function [rows, machine] = time_peers (rows, small)

  machine = struct ("peers", {{}}, "copy_rate", NaN);
  if (! any (ismember ({rows.group}, {"device", "shapes"})))
    return;
  endif

  n = merge (small, 16, 16384);
  copy = sprintf ("copy %d", n^2);
  if (canUseGPU () && ! isempty (file_in_path (getenv ("PATH"), "python3")))
    for answer = ask_python (setdiff ({copy, rows.peer}, {""}))
      [request, library, value] = answer{1}{:};
      if (strcmp (request, "version"))
        machine.peers{end+1} = [library " " value];
      elseif (strcmp (request, copy))
        machine.copy_rate = max (machine.copy_rate, 16 * n^2 / str2double (value));
      endif
      for k = find (strcmp ({rows.peer}, request))
        rows(k).peer_seconds.(library) = str2double (value);
      endfor
    endfor
  endif

  if (isnan (machine.copy_rate))
    A = gpukron (bench_device (n / 8, n / 8), bench_random (8, 8));
    machine.copy_rate = 16 * n^2 / median_time (@() copy_on_write (A), 1);
  endif

endfunction

## Each answer is {request, library, value}.
function answers = ask_python (requests)

  setenv ("BENCH_PEERS", fullfile (fileparts (mfilename ("fullpath")), "peers.py"));
  [~, text] = system (['python3 -B "$BENCH_PEERS"', sprintf(" '%s'", requests{:})]);
  answers = regexp (text, '([^\t\n]+)\t(\w+)\t([^\t\n]+)', "tokens");

endfunction

function A = copy_on_write (A)

  A(1) = 0;

endfunction
