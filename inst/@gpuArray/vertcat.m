## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{G} =} vertcat (@var{A}, @var{B}, @dots{})
## Concatenate arrays, of which at least one is a gpuArray, on the device.
## @end deftypefn

function G = vertcat (varargin)
  G = __gpulinalg__ ("vertcat", varargin{:});
endfunction
