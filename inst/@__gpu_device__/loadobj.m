## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{device} =} loadobj (@var{device})
## A saved device, which describes the device as it was then.
## @end deftypefn

## Octave cannot load an object from HDF5 unless its class has this method.

function device = loadobj (device)

endfunction
