## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{x} =} probe (@var{K})
## A column for the operator to multiply, in double, whose entries have irregular
## signs and moduli from 1 to 2.  It leaves the random generators alone.
## @end deftypefn

function x = probe (K)

  x = sin (index_range (K, 1, K.dims(2)) .^ 2);
  x += sign (x);

endfunction
