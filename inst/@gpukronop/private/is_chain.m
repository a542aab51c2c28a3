## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} is_chain (@var{factors})
## Which terms are chains.
## @end deftypefn

function tf = is_chain (factors)
  tf = cellfun (@(product) iscell (product{1}), factors);
endfunction
