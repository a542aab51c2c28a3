## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} uplus (@var{K})
## The Kronecker operator itself.
## @end deftypefn

function K = uplus (K)
endfunction
