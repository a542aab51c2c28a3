## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{Z} =} complex (@var{G})
## @deftypefnx {} {@var{Z} =} complex (@var{re}, @var{im})
## Make a complex gpuArray, which stays so even with a zero imaginary part.
## @end deftypefn

function y = complex (varargin)
  y = __gpulinalg__ ("complex", varargin{:});
endfunction
