## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {[@var{m}, @var{i}] =} min (@var{G})
## @deftypefnx {} {[@var{m}, @var{i}] =} min (@var{G}, [], @var{dim})
## @deftypefnx {} {@var{m} =} min (@var{A}, @var{B})
## Find the smallest entries of a gpuArray along a dimension, and their
## positions, or the smaller of each pair of entries.
## @end deftypefn

function varargout = min (varargin)
  [varargout{1:nargout}] = __gpulinalg__ ("min", varargin{:});
endfunction
