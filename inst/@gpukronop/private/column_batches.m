## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{batches} =} column_batches (@var{caller}, @var{K}, @var{count})
## The numbers up to @var{count}, cut into ranges of as many columns of an operator
## as are formed at a time.
## @end deftypefn

function batches = column_batches (caller, K, count)

  if (count > 1 && count * max (K.dims) > work_limit ())
    refuse (caller, "this would take a product with too many columns; use K * X, or full (K)");
  endif
  width = ceil (2^22 / max (K.dims));
  batches = arrayfun (@(first) first:min (first + width - 1, count), 1:width:count,
                      "UniformOutput", false);

endfunction
