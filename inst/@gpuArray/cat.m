## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{G} =} cat (@var{dim}, @var{A}, @var{B}, @dots{})
## Concatenate arrays, of which at least one is a gpuArray, along @var{dim}.
## @end deftypefn

function G = cat (varargin)
  G = __gpulinalg__ ("cat", varargin{:});
endfunction
