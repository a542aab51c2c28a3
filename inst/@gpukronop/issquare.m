## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} issquare (@var{K})
## Whether a Kronecker operator is square.
## @end deftypefn

function tf = issquare (K)
  tf = (K.dims(1) == K.dims(2));
endfunction
