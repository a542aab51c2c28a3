## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} is_diagonal (@var{product})
## Which of the factors in a cell are identities, or square and diagonal.
## @end deftypefn

function tf = is_diagonal (product)

  tf = is_identity (product);
  for k = find (! (tf | cellfun ("isclass", product, "cell")))
    tf(k) = issquare (product{k}) && strcmp (__gpulinalg__ ("factor_form", product{k}), "diagonal");
  endfor

endfunction
