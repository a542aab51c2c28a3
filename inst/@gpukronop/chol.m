## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{R} =} chol (@var{K})
## @deftypefnx {} {@var{L} =} chol (@var{K}, "lower")
## The Cholesky factor of one Kronecker product, as an operator.
## @seealso{gpukronop}
## @end deftypefn

function [K, varargout] = chol (K, side = "upper")

  if (! (ischar (side) && any (strcmpi (side, {"lower", "upper"}))))
    error ('chol: optional input must be one of "lower" or "upper"');
  elseif (nargout > 1)
    refuse ("chol", "the factor of a leading block is no Kronecker product; use full (K)");
  endif

  [product, scale] = square_product ("chol", K);
  side = lower (side);
  if (! isempty (K))
    for k = find (! is_identity (product))
      note = factor_and_phase (product{k}, side);
      product{k} = note{1};
      scale *= note{2};
    endfor
    if (! (abs (imag (scale)) < 8 * eps (class (scale)) * real (scale)))
      error ("chol: input matrix must be positive definite");
    endif
  endif
  K = with_terms (K, sqrt (abs (scale)), {product});

endfunction

## The product of two negative definite factors is positive definite.
function note = factor_and_phase (A, side)

  phase = sign (full (gather (A(1,1))));
  if (phase != 0 && phase != 1)
    A /= phase;
  endif
  ## One triangle of the product holds both triangles of its later factors.
  if (norm (A - A', 1) > sqrt (eps (underlyingType (A))) * norm (A, 1))
    refuse ("chol", "a factor is not Hermitian; use full (K)");
  endif
  note = {chol(A, side), phase};

endfunction
