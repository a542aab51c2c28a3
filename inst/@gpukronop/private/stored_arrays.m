## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{arrays} =} stored_arrays (@var{factors})
## The factors of all terms in one cell, with the scales and factors of a chain in its place.
## @end deftypefn

function arrays = stored_arrays (factors)

  arrays = [factors{:}];
  for k = find (cellfun ("isclass", arrays, "cell"))(end:-1:1)
    arrays = [arrays(1:k-1), arrays{k}(1,:), stored_arrays([arrays{k}{2,:}]), arrays(k+1:end)];
  endfor

endfunction
