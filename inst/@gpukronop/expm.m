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
    refuse ("expm", "K is not a Kronecker sum of matrices; use expmv or full (K)");
  endif

  acting = find (! is_identity (product));
  diagonal = is_diagonal (product);
  for k = acting
    if (diagonal(k))
      product{k} = scales(k) * full (diag (product{k}));
    else
      product{k} = scales(k) * full_factor ("expm", product{k});
    endif
  endfor

  ## Growth and decay that cancel are taken out first, by shifts that add up to zero.
  shift = double (shift);
  moves = zeros (1, 1 + numel (product));
  bounds = cellfun (@(A) double (gather (norm (A, Inf))), product(acting));
  if (abs (real (shift)) + sum (bounds) > log (realmax (class (K.scales))) / 4
      && all (isfinite ([shift, bounds])))
    growths = cellfun (@growth, product(acting), num2cell (bounds));
    moves([1, 1 + acting]) = cancelling (round ([real(shift), growths]));
  endif

  for k = acting
    if (diagonal(k))
      product{k} = diag (exp (product{k} + moves(1+k)));
    else
      product{k} = expm (product{k} + moves(1+k) * eye (size (product{k})));
    endif
  endfor
  K = with_terms (K, cast (exp (shift + moves(1)), class (K.scales)), {product});

endfunction

## log (norm (expm (A), 1)), by squaring with the norm taken out.  A column stands for a diagonal.
function g = growth (A, bound)

  if (iscolumn (A))
    g = max (real (A));
  else
    squarings = max (ceil (log2 (bound)), 0);
    E = expm (A / 2^squarings);
    g = 0;
    for k = 1:squarings
      g = 2 * (g + log (double (norm (E, 1))));
      E = (E / norm (E, 1)) ^ 2;
    endfor
    g += log (double (norm (E, 1)));
  endif
  g = double (gather (g));

endfunction
