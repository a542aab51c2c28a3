## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{F} =} formed_kron (@var{A}, @var{B}, @dots{})
## Octave's @code{kron} of any number of matrices, as a full double matrix.
## @end deftypefn

function F = formed_kron (varargin)

  F = 1;
  for A = varargin
    F = kron (F, full (double (A{1})));
  endfor

endfunction
