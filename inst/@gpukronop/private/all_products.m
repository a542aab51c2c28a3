## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{v} =} all_products (@var{K}, @var{columns})
## The Kronecker product of a cell of columns, in double and in the place of an
## operator.  An int64 stands for that many ones.
## @end deftypefn

function v = all_products (K, columns)

  one = double (result_for (K, 1));
  for k = find (is_identity (columns))
    columns{k} = repmat (one, double (columns{k}), 1);
  endfor
  v = gpukron (one, 1, 1, columns{:});

endfunction
