## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{T} =} triu (@var{G})
## @deftypefnx {} {@var{T} =} triu (@var{G}, @var{k})
## Keep the upper triangle of a gpuArray.  The result remembers its shape, which
## products and solves then use.
## @end deftypefn

function T = triu (varargin)
  T = __gpulinalg__ ("triu", varargin{:});
endfunction
