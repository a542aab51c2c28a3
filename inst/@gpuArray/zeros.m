## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{B} =} zeros (@var{m}, @var{n}, @dots{}, "like", @var{G})
## Make a gpuArray of zeros with the underlying type of @var{G}.
## @end deftypefn

function y = zeros (varargin)
  y = __gpulinalg__ ("zeros", varargin{:});
endfunction
