## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{C} =} kron (@var{A}, @var{B}, @dots{})
## The Kronecker product of matrices of which at least one is a gpuArray.
## @seealso{gpukron}
## @end deftypefn

function C = kron (varargin)
  C = __gpulinalg__ ("kron", varargin{:});
endfunction
