## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{value} =} subsref (@var{device}, @var{subscripts})
## A property of a device, as in @code{@var{device}.Name}.
## @end deftypefn

function value = subsref (device, s)

  value = all_properties (device);
  if (strcmp (s(1).type, ".") && ! isfield (value, s(1).subs))
    error ("gpulinalg:invalid-argument", "gpuDevice: unknown property '%s'", s(1).subs);
  endif
  value = subsref (value, s);

endfunction
