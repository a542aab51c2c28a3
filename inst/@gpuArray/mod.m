## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{r} =} mod (@var{A}, @var{B})
## Compute remainders with the sign of @var{B}, where an operand is a gpuArray.
## @end deftypefn

function y = mod (varargin)
  y = __gpulinalg__ ("mod", varargin{:});
endfunction
