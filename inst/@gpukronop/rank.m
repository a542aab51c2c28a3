## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{r} =} rank (@var{K})
## @deftypefnx {} {@var{r} =} rank (@var{K}, @var{tol})
## The rank of one Kronecker product: how many products of its factors' singular
## values are over the tolerance.
## @seealso{gpukronop}
## @end deftypefn

function r = rank (K, tol)

  r = 0;
  if (! isempty (K))
    [values, largest] = factor_svds ("rank", K);
    if (nargin < 2)
      tol = max (K.dims) * double (eps (class (K.scales)));
    else
      tol = double (gather (tol)) / prod (largest);
    endif
    if (tol < 0)
      r = min (K.dims);
    elseif (all (largest) && tol < 1)
      acting = ! is_identity (values);
      relative = cellfun (@rdivide, values(acting), num2cell (largest(acting)),
                          "UniformOutput", false);
      r = prod (double ([values{! acting}])) * count_over (K, relative, tol);
    endif
  endif

endfunction

## Only the products within each half of the factors are formed.
function count = count_over (K, values, tol)

  values = cellfun (@(s) s(s > tol), values, "UniformOutput", false);
  counts = cumprod (cellfun ("numel", values));
  count = counts(end);
  if (prod (cellfun (@(s) gather (min (s)), values)) <= tol)
    [longest, half] = min (max (counts, count ./ counts));
    if (longest > work_limit () / 16)
      refuse ("rank", "K has too many singular values to count; use the ranks of its factors");
    endif
    count -= gather (sum (lookup (sort (all_products (K, values(1:half))),
                                  tol ./ all_products (K, values(half+1:end)))));
  endif

endfunction
