## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{K} =} plus (@var{K1}, @var{K2})
## @deftypefnx {} {@var{K} =} plus (@var{K}, @var{D})
## Add to a Kronecker operator another one, or a sparse or diagonal matrix.
## @seealso{gpukronop}
## @end deftypefn

function K = plus (A, B)
  K = add ("+", A, B, 1);
endfunction
