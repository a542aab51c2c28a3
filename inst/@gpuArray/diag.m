## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{B} =} diag (@var{G})
## @deftypefnx {} {@var{B} =} diag (@var{G}, @var{k})
## Extract a diagonal of a gpuArray matrix, or build the matrix that has a
## gpuArray vector there.
## @end deftypefn

function y = diag (varargin)
  y = __gpulinalg__ ("diag", varargin{:});
endfunction
