## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} has_square_factors (@var{product})
## Whether a cell holds factors, all of them square, and no chain.
## @end deftypefn

function tf = has_square_factors (product)

  sizes = factor_sizes (product);
  tf = ! (isempty (product) || iscell (product{1})) && all (sizes(1,:) == sizes(2,:));

endfunction
