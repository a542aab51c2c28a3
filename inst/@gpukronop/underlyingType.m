## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{name} =} underlyingType (@var{K})
## The class of a Kronecker operator's entries.
## @end deftypefn

function name = underlyingType (K)
  name = class (K.scales);
endfunction
