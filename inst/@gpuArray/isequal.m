## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isequal (@var{A}, @var{B}, @dots{})
## Compare arrays on the device.  The answer is a host value.
## @end deftypefn

function tf = isequal (varargin)
  tf = __gpulinalg__ ("isequal", varargin{:});
endfunction
