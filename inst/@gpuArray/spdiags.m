## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{S} =} spdiags (@var{V}, @var{d}, @var{m}, @var{n})
## Make a sparse gpuArray with the columns of @var{V} on the diagonals @var{d}.
## It is put together on the host, without a warning.
## @end deftypefn

function varargout = spdiags (varargin)
  [varargout{1:max (nargout, 1)}] = __gpulinalg__ ("spdiags", varargin{:});
endfunction
