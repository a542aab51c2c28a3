## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{bytes} =} extra_device_bytes (@var{action})
## The most device memory that @code{@var{action} ()} holds at once, beyond what
## was in use before it and the result that it returns.
## @end deftypefn

function bytes = extra_device_bytes (action)

  __gpulinalg__ ("peak_bytes");
  result = action ();
  peak = __gpulinalg__ ("peak_bytes");
  bytes = peak - __gpulinalg__ ("peak_bytes");

endfunction
