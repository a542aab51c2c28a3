## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} size_equal (@var{A}, @var{B}, @dots{})
## Whether Kronecker operators and other values have the same size.
## @end deftypefn

function tf = size_equal (varargin)

  sizes = cellfun (@size, varargin, "UniformOutput", false);
  tf = isequal (sizes{[1, 1:end]});

endfunction
