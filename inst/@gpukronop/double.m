## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} double (@var{K})
## A Kronecker operator in double precision.  It is still an operator.
## @end deftypefn

function K = double (K)
  K = converted (K, "double");
endfunction
