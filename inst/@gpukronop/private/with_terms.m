## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} with_terms (@var{K}, @var{scales}, @var{factors}, @var{keeps_host_cache})
## An operator with these terms, in the place of @var{K}.  It shares the host cache
## only if it has the same factors.
## @end deftypefn

function K = with_terms (K, scales, factors, keeps_host_cache = false)

  K.scales = scales;
  K.format = 1 + any (cellfun ("isclass", [factors{:}], "cell"));
  if (K.format == 2)
    factors = cellfun (@chain_outermost, factors, "UniformOutput", false);
  endif
  K.factors = factors;
  K.method_cache = __gpulinalg__ ("new_cache");
  if (! keeps_host_cache)
    K.host_cache = __gpulinalg__ ("new_cache");
    sizes = __gpulinalg__ ("factor_sizes", factors{1});
    K.dims = merge (all (sizes, 2), prod (sizes, 2), 0)';
    if (any (K.dims >= 2^63))
      error ("gpulinalg:too-large", "gpukronop: a size of %g x %g overflows the index type",
             K.dims);
    endif
  endif

endfunction

## kron (A, L1 * L2, B) = kron (A, L1, B) * kron (I, L2, I)
function product = chain_outermost (product)

  k = find (cellfun ("isclass", product, "cell"), 1);
  if (! (isempty (k) || isscalar (product)))
    chain = product{k};
    for link = 1:columns (chain)
      chain{2,link} = cellfun (@(inner) chain_outermost ([product(1:k-1), inner, product(k+1:end)]),
                               chain{2,link}, "UniformOutput", false);
      product = num2cell (int64 (factor_sizes (product)(2,:)));
    endfor
    product = {chain};
  endif

endfunction
