## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{B} =} repmat (@var{G}, @var{m}, @var{n}, @dots{})
## @deftypefnx {} {@var{B} =} repmat (@var{G}, @var{counts})
## Repeat a gpuArray along each dimension.
## @end deftypefn

function y = repmat (varargin)
  y = __gpulinalg__ ("repmat", varargin{:});
endfunction
