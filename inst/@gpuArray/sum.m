## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{y} =} sum (@var{G})
## @deftypefnx {} {@var{y} =} sum (@var{G}, @var{dim})
## Sum the entries of a gpuArray along a dimension.  The result is the same,
## bit for bit, on every run.
## @end deftypefn

function y = sum (varargin)
  y = __gpulinalg__ ("sum", varargin{:});
endfunction
