## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@dots{}] =} gathered_call (@var{f}, @var{A}, @dots{})
## The outputs of @code{@var{f} (gpuArray (@var{A}), @dots{})}, gathered.
## @end deftypefn

function varargout = gathered_call (f, A, varargin)

  [varargout{1:max (nargout, 1)}] = f (gpuArray (A), varargin{:});
  [varargout{:}] = gather (varargout{:});

endfunction
