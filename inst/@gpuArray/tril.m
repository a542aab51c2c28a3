## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{T} =} tril (@var{G})
## @deftypefnx {} {@var{T} =} tril (@var{G}, @var{k})
## Keep the lower triangle of a gpuArray.  The result remembers its shape, which
## products and solves then use.
## @end deftypefn

function T = tril (varargin)
  T = __gpulinalg__ ("tril", varargin{:});
endfunction
