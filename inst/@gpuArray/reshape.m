## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{B} =} reshape (@var{G}, @var{m}, @var{n}, @dots{})
## @deftypefnx {} {@var{B} =} reshape (@var{G}, @var{size})
## Give the entries of a gpuArray new dimensions.  One of @var{m}, @var{n},
## @dots{} may be @code{[]}.
## @end deftypefn

function y = reshape (varargin)
  y = __gpulinalg__ ("reshape", varargin{:});
endfunction
