## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{y} =} mean (@var{G})
## @deftypefnx {} {@var{y} =} mean (@var{G}, @var{dim})
## Average the entries of a gpuArray along a dimension.
## @end deftypefn

function y = mean (varargin)
  y = __gpulinalg__ ("mean", varargin{:});
endfunction
