## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{n} =} numel (@var{K})
## The number of entries of a Kronecker operator, which may pass the index type.
## @end deftypefn

function n = numel (K, varargin)

  ## With subscripts Octave asks how many values K.name or K{i} has, which subsref then refuses.
  n = merge (nargin == 1, prod (K.dims), 1);

endfunction
