## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{n} =} columns (@var{K})
## The number of columns of a Kronecker operator.
## @end deftypefn

function n = columns (K)
  n = K.dims(2);
endfunction
