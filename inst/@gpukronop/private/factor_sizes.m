## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{sizes} =} factor_sizes (@var{product})
## The rows, above the columns, of each factor in a cell.
## @end deftypefn

function sizes = factor_sizes (product)
  sizes = __gpulinalg__ ("factor_sizes", product);
endfunction
