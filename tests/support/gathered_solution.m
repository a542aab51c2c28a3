## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@dots{}] =} gathered_solution (@var{solver}, @var{A}, @var{b}, @dots{})
## The outputs of an iterative solver that is given @var{b} on the device,
## gathered.
## @end deftypefn

function varargout = gathered_solution (solver, A, b, varargin)

  [varargout{1:max (nargout, 1)}] = solver (A, gpuArray (b), varargin{:});
  varargout{1} = gather (varargout{1});

endfunction
