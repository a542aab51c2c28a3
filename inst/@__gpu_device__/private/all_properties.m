## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{s} =} all_properties (@var{device})
## The stored properties, and the current card's limits.  Those are not stored,
## because Octave cannot load an object whose fields have changed.
## @end deftypefn

function s = all_properties (device)

  s = struct (device);
  s.FreeMemory = s.AvailableMemory;
  for [value, name] = __gpulinalg__ ("device_limits")
    s.(name) = value;
  endfor

endfunction
