## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} rdivide (@var{K}, @var{a})
## A Kronecker operator over a scalar.
## @end deftypefn

function K = rdivide (K, a)
  K = elementwise ("./", @rdivide, K, a);
endfunction
