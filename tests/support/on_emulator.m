## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} on_emulator ()
## Return true if the current device is the emulated GPU.
## @end deftypefn

function tf = on_emulator ()
  tf = strncmp (gpuDevice ().Name, "Emulator", 8);
endfunction
