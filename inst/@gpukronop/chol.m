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
      [product{k}, phase] = factor_and_phase (product{k}, side, class (K.scales));
      scale *= phase;
    endfor
    if (! (abs (imag (scale)) < 8 * eps (class (scale)) * real (scale)))
      error ("chol: input matrix must be positive definite");
    endif
  endif
  K = with_terms (K, sqrt (abs (scale)), {product});

endfunction

## The product of two negative definite factors is positive definite.
function [R, phase] = factor_and_phase (A, side, type)

  phase = sign (full (gather (A(1,1))));
  if (mirrors_itself (A, @ishermitian, type))
    phase = sign (real (phase));
  endif
  if (phase != 0 && phase != 1)
    A /= phase;
  endif
  ## One triangle of the product holds both triangles of its later factors.
  if (! mirrors_itself (A, @ishermitian, type))
    refuse ("chol", "a factor is not Hermitian; use full (K)");
  elseif (is_diagonal ({A}) && all ((d = real (full (diag (A)))) > 0))
    R = diag (sqrt (d));
  elseif (strcmp (__gpulinalg__ ("factor_storage", A), "full"))
    R = chol (A / 2 + A' / 2, side);
  else
    R = chol (sparse_or_full (A) / 2 + sparse_or_full (A)' / 2, side);
  endif

endfunction
