## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{k} =} find (@var{G})
## List the positions of the nonzero entries of a gpuArray.
## @end deftypefn

function varargout = find (varargin)
  [varargout{1:nargout}] = __gpulinalg__ ("find", varargin{:});
endfunction
