## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} iscomplex (@var{K})
## Whether the matrix that a Kronecker operator stands for is complex.
## @end deftypefn

function tf = iscomplex (K)
  tf = ! isreal (K);
endfunction
