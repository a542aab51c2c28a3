## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{x}, @var{flag}, @dots{}] =} tfqmr (@var{A}, @var{b}, @dots{})
## @code{tfqmr} with a Kronecker operator as the matrix or as a preconditioner.
## @seealso{gpukronop}
## @end deftypefn

function varargout = tfqmr (varargin)
  [varargout{1:max (nargout, 1)}] = __gpu_octave_solver__ ("tfqmr", varargin{:});
endfunction
