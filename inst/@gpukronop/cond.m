## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{c} =} cond (@var{K})
## @deftypefnx {} {@var{c} =} cond (@var{K}, @var{p})
## The condition number of one Kronecker product, from its factors.
## @seealso{gpukronop}
## @end deftypefn

function c = cond (K, p = 2)

  if (isempty (K))
    c = result_for (K, 0);
  elseif (! isequal (p, 2))
    c = norm (K, p) * norm (inv (K), p);
  else
    [values, largest] = factor_svds ("cond", K);
    acting = ! is_identity (values);
    smallest = cellfun (@(s) gather (min (s)), values(acting));
    count = prod (cellfun (@(s) merge (isinteger (s), @double, @numel) (s), values));
    c = result_for (K, merge (all (smallest) && count == min (K.dims),
                              prod (largest(acting) ./ smallest), Inf));
  endif

endfunction
