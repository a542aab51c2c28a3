## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{K} =} minus (@var{K1}, @var{K2})
## @deftypefnx {} {@var{K} =} minus (@var{K}, @var{D})
## The difference of a Kronecker operator and another one, or a sparse or diagonal
## matrix.
## @seealso{gpukronop}
## @end deftypefn

function K = minus (A, B)
  K = add ("-", A, B, -1);
endfunction
