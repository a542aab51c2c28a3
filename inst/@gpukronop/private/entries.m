## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{values} =} entries (@var{K}, @var{i}, @var{j})
## Entries of an operator, by valid subscripts that are either two columns or a
## column and a row, from the digits of those in the factors' sizes.
## @end deftypefn

function values = entries (K, i, j)

  values = 0;
  for t = 1:numel (K.factors)
    term = double (K.scales(t)) * ones (size (i + j));
    [i_left, j_left] = deal (int64 (i) - 1, int64 (j) - 1);
    sizes = int64 (factor_sizes (K.factors{t}));
    for k = (columns (sizes):-1:1)(1:end * ! isempty (term))
      [row, col] = deal (mod (i_left, sizes(1,k)), mod (j_left, sizes(2,k)));
      [i_left, j_left] = deal ((i_left - row) / sizes(1,k), (j_left - col) / sizes(2,k));
      A = K.factors{t}{k};
      if (isinteger (A))
        term .*= (row == col);
      else
        term .*= reshape (full (on_host (A)(1 + row + sizes(1,k) * col)), size (term));
      endif
    endfor
    values += term;
  endfor
  values = result_for (K, values);

endfunction
