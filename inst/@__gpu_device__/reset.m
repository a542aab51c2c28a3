## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} reset (@var{device})
## Free the memory of the current device, which invalidates every gpuArray.
## @end deftypefn

function reset (device)

  __gpulinalg__ ("reset");

endfunction
