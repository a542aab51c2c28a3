## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{E} =} expm (@var{K})
## The exponential of a scaled Kronecker sum: the product of its factors' own.
## @seealso{gpukronsum}
## @end deftypefn

function K = expm (K)

  require_square ("expm", K);
  if (isempty (K))
    return;
  endif
  [product, scales, shift] = as_kronecker_sum (K);
  if (isempty (product))
    refuse ("expm", "K is not a Kronecker sum of matrices; use full (K)");
  endif

  for k = find (! is_identity (product))
    A = product{k};
    if (strcmp (__gpulinalg__ ("factor_form", A), "diagonal"))
      product{k} = diag (exp (scales(k) * full (diag (A))));
    else
      product{k} = expm (scales(k) * full (A));
    endif
  endfor
  K = with_terms (K, cast (exp (shift), class (K.scales)), {product});

endfunction
