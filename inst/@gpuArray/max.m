## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {[@var{m}, @var{i}] =} max (@var{G})
## @deftypefnx {} {[@var{m}, @var{i}] =} max (@var{G}, [], @var{dim})
## @deftypefnx {} {@var{m} =} max (@var{A}, @var{B})
## Find the largest entries of a gpuArray along a dimension, and their
## positions, or the larger of each pair of entries.
## @end deftypefn

function varargout = max (varargin)
  [varargout{1:nargout}] = __gpulinalg__ ("max", varargin{:});
endfunction
