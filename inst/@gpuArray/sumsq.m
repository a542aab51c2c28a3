## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{y} =} sumsq (@var{G})
## @deftypefnx {} {@var{y} =} sumsq (@var{G}, @var{dim})
## Sum the squared moduli of the entries of a gpuArray along a dimension.
## @end deftypefn

function y = sumsq (varargin)
  y = __gpulinalg__ ("sumsq", varargin{:});
endfunction
