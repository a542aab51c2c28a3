## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{n} =} nnz (@var{G})
## Count the nonzero entries of a gpuArray.
## @end deftypefn

function y = nnz (varargin)
  y = __gpulinalg__ ("nnz", varargin{:});
endfunction
