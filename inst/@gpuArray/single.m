## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{B} =} single (@var{G})
## Convert a gpuArray to single precision.
## @end deftypefn

function y = single (varargin)
  y = __gpulinalg__ ("single", varargin{:});
endfunction
