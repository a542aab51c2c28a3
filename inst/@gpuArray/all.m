## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{tf} =} all (@var{G})
## @deftypefnx {} {@var{tf} =} all (@var{G}, @var{dim})
## Test whether all entries of a gpuArray along a dimension are nonzero.
## @end deftypefn

function y = all (varargin)
  y = __gpulinalg__ ("all", varargin{:});
endfunction
