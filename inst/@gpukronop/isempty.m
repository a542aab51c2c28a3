## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isempty (@var{K})
## Whether a Kronecker operator has no entries.
## @end deftypefn

function tf = isempty (K)
  tf = ! all (K.dims);
endfunction
