## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} disp (@var{device})
## Show the properties of a device.
## @end deftypefn

function disp (device)

  printf ("  gpuDevice with properties:\n\n");
  for [value, name] = all_properties (device)
    printf ("%19s: %s\n", name, num2str (value));
  endfor

endfunction
