## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{ld}, @var{s}] =} gpulogdet (@var{K})
## The logarithm of the modulus of a Kronecker operator's determinant, and its
## sign or phase.
## @seealso{gpukronop}
## @end deftypefn

function [ld, s] = gpulogdet (K)
  [ld, s] = log_determinant ("gpulogdet", K);
endfunction
