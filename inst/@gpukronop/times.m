## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{K} =} times (@var{a}, @var{K})
## @deftypefnx {} {@var{K} =} times (@var{K}, @var{a})
## A Kronecker operator times a scalar.
## @end deftypefn

function K = times (A, B)

  if (isa (B, "gpukronop"))
    [A, B] = deal (B, A);
  endif
  K = elementwise (".*", @times, A, B);

endfunction
