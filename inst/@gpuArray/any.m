## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{tf} =} any (@var{G})
## @deftypefnx {} {@var{tf} =} any (@var{G}, @var{dim})
## Test whether any entry of a gpuArray along a dimension is nonzero.
## @end deftypefn

function y = any (varargin)
  y = __gpulinalg__ ("any", varargin{:});
endfunction
