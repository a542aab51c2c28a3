## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{names} =} properties (@var{device})
## The names of the properties of a device.
## @end deftypefn

function names = properties (device)

  names = fieldnames (all_properties (device));

endfunction
