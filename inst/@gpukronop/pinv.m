## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{P} =} pinv (@var{K})
## @deftypefnx {} {@var{P} =} pinv (@var{K}, @var{tol})
## The pseudoinverse of one Kronecker product, as an operator.  The tolerance
## applies to the products of the factors' singular values.
## @seealso{gpukronop}
## @end deftypefn

function P = pinv (K, tol = 0)

  if (isempty (K))
    P = K';
    return;
  endif
  [values, largest, U, V] = factor_svds ("pinv", K);
  tol = double (gather (tol));
  if (tol < 0)
    error ("pinv: tolerance must be greater than zero");
  endif
  ## Relative to the largest singular value
  tol = merge (tol == 0, max (K.dims) * double (eps (class (K.scales))), tol / prod (largest));
  tol = max (tol, realmin);

  ## A factor's value is needed if it passes when the others take their largest.
  inverses = values;
  least = 1;
  for k = find (! is_identity (values))
    relative = values{k} / max (largest(k), realmin);
    inverses{k} = diag (reciprocals (values{k}, relative >= tol));
    least *= gather (min (merge (relative >= tol, relative, 1)));
  endfor
  if (least >= tol || tol > 1 || ! all (largest))
    middle = with_terms (V, inverses{1}, {inverses(2:end)});
  elseif (min (K.dims) <= work_limit ())
    s = all_products (K, values);
    middle = gpukronop (diag (reciprocals (s, s / prod (largest) >= tol)));
  else
    refuse ("pinv", ["the singular values that pass the tolerance form no Kronecker product, ", ...
                     "and are too many to list; use a smaller TOL, or pinv of each factor"]);
  endif
  P = V * middle * U';

endfunction

function r = reciprocals (s, is_kept)
  r = merge (is_kept, 1 ./ s, 0);
endfunction
