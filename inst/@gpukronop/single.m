## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} single (@var{K})
## A Kronecker operator in single precision.
## @end deftypefn

function K = single (K)
  K = converted (K, "single");
endfunction
