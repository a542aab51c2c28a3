## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} ldivide (@var{a}, @var{K})
## A Kronecker operator over a scalar.
## @end deftypefn

function K = ldivide (a, K)
  K = elementwise (".\\", @rdivide, K, a);
endfunction
