## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{sizes} =} factor_sizes (@var{product})
## The rows, above the columns, of each factor in a cell.
## @end deftypefn

function sizes = factor_sizes (product)

  sizes = [cellfun("size", product, 1); cellfun("size", product, 2)];
  identity = is_identity (product);
  sizes(:,identity) = [1; 1] .* double ([zeros(1, 0), product{identity}]);

endfunction
