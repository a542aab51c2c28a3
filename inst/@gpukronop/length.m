## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{n} =} length (@var{K})
## The larger dimension of a Kronecker operator, or 0 if it is empty.
## @end deftypefn

function n = length (K)
  n = max (K.dims) * all (K.dims);
endfunction
