## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{B} =} logical (@var{G})
## Convert a gpuArray to truth values.
## @end deftypefn

function y = logical (varargin)
  y = __gpulinalg__ ("logical", varargin{:});
endfunction
