## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{G} =} horzcat (@var{A}, @var{B}, @dots{})
## Concatenate arrays, of which at least one is a gpuArray, on the device.
## @end deftypefn

function G = horzcat (varargin)
  G = __gpulinalg__ ("horzcat", varargin{:});
endfunction
