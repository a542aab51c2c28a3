## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{device} =} subsasgn (@var{device}, @var{subscripts}, @var{value})
## Refuse to change a property of a device.
## @end deftypefn

function device = subsasgn (device, ~, ~)

  error ("gpulinalg:invalid-argument", "gpuDevice: the properties are read-only");

endfunction
