## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{t} =} trace (@var{G})
## Sum the diagonal of a square gpuArray.
## @end deftypefn

function y = trace (varargin)
  y = __gpulinalg__ ("trace", varargin{:});
endfunction
