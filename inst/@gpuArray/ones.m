## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{B} =} ones (@var{m}, @var{n}, @dots{}, "like", @var{G})
## Make a gpuArray of ones with the underlying type of @var{G}.
## @end deftypefn

function y = ones (varargin)
  y = __gpulinalg__ ("ones", varargin{:});
endfunction
