## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{z} =} dot (@var{A}, @var{B})
## @deftypefnx {} {@var{z} =} dot (@var{A}, @var{B}, @var{dim})
## Compute dot products of arrays, of which at least one is a gpuArray.
## @end deftypefn

function y = dot (varargin)
  y = __gpulinalg__ ("dot", varargin{:});
endfunction
