## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{B} =} double (@var{G})
## Convert a gpuArray to double precision.  It stays a gpuArray: see
## @code{gather}.
## @end deftypefn

function y = double (varargin)
  y = __gpulinalg__ ("double", varargin{:});
endfunction
