## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} inv (@var{K})
## The inverse of one Kronecker product of square factors, as an operator.
## @seealso{gpukronop}
## @end deftypefn

function K = inv (K)

  [product, scale] = square_product ("inv", K);
  if (scale == 0)
    warning ("Octave:singular-matrix", "matrix singular to machine precision");
  endif
  K = with_terms (K, 1 / scale, placed (map_factors (@inverse, {product}), K.on_device));

endfunction

function A = inverse (A)

  if (issparse (A))  # no device has a sparse direct solver
    A = gather (A);
  endif
  A = inv (A);

endfunction
