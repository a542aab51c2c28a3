## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{r} =} rem (@var{A}, @var{B})
## Compute remainders with the sign of @var{A}, where an operand is a gpuArray.
## @end deftypefn

function y = rem (varargin)
  y = __gpulinalg__ ("rem", varargin{:});
endfunction
