## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} uminus (@var{K})
## The negative of a Kronecker operator.
## @end deftypefn

function K = uminus (K)
  K = scaled (K, @times, -1);
endfunction
