## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{B} =} full (@var{G})
## Convert a sparse, diagonal or permutation gpuArray to full storage.
## @end deftypefn

function y = full (varargin)
  y = __gpulinalg__ ("full", varargin{:});
endfunction
