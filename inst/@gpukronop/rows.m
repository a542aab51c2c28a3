## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{m} =} rows (@var{K})
## The number of rows of a Kronecker operator.
## @end deftypefn

function m = rows (K)
  m = K.dims(1);
endfunction
