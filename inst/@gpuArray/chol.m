## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{R} =} chol (@var{G})
## @deftypefnx {} {@var{L} =} chol (@var{G}, "lower")
## @deftypefnx {} {[@var{R}, @var{p}] =} chol (@dots{})
## Compute the Cholesky factor of a gpuArray.  The factor remembers its shape,
## which products and solves then use.  @var{p} is an ordinary number.
## @end deftypefn

function varargout = chol (varargin)
  [varargout{1:max (nargout, 1)}] = __gpulinalg__ ("chol", varargin{:});
endfunction
