## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{dims} =} size (@var{K})
## @deftypefnx {} {[@var{m}, @var{n}] =} size (@var{K})
## @deftypefnx {} {@var{n} =} size (@var{K}, @var{dim})
## The size of the matrix that a Kronecker operator stands for.
## @end deftypefn

function varargout = size (K, varargin)

  ## Octave's own function reads the arguments, for a matrix whose sizes are positions in a list.
  [varargout{1:max (nargout, 1)}] = size (zeros (2, 3), varargin{:});
  sizes = [1, K.dims, 0, 0, prod(K.dims)];
  for k = 1:numel (varargout)
    varargout{k} = sizes(varargout{k});
  endfor

endfunction
