## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{s} =} svd (@var{K})
## @deftypefnx {} {[@var{U}, @var{S}, @var{V}] =} svd (@var{K})
## @deftypefnx {} {[@var{U}, @var{S}, @var{V}] =} svd (@var{K}, "econ")
## The singular value decomposition of one Kronecker product, from those of its
## factors.
##
## The values descend.  @var{U} and @var{V} are operators: the products of the
## factors' singular vectors, with their columns in the order of the values.
## @seealso{gpukronop}
## @end deftypefn

function [U, S, V] = svd (K, varargin)

  if (isempty (K))
    [results{1:max(nargout, 1)}] = svd (full (K), varargin{:});
    [U, S, V] = results{min (1:3, end)};
    return;
  endif

  ## Octave reads the option, whose meaning depends on its version and on the shape.
  [~, S, ~] = svd (ones (2 + (K.dims > min (K.dims))), varargin{:});
  sizes = merge (issquare (S), min (K.dims) * [1, 1], K.dims);
  if (nargout < 2)
    values = factor_svds ("svd", K);
  else
    ## With both tall and wide factors, vectors for the zeros come from the factors' null spaces.
    ranks = min (factor_sizes (sole_product ("svd", K, "normest, eigs")));
    [values, ~, U, V] = factor_svds ("svd", K, all (sizes == prod (ranks)));
  endif
  [s, order] = sort (all_products (K, values), "descend");
  s = result_for (K, postpad (s, min (K.dims), 0, 1));

  if (nargout < 2)
    U = s;
  else
    U = reordered (U, ranks, order, sizes(1));
    V = reordered (V, ranks, order, sizes(2));
    S = diag (s);
    if (sizes(1) != sizes(2))
      S = eye (sizes(1), numel (s)) * S * eye (numel (s), sizes(2));
    endif
  endif

endfunction

## The first columns of Q, once those that have a product of singular values are in front.
function Q = reordered (Q, ranks, order, count)

  masks = arrayfun (@(n, r) double (index_range (Q, 1, n) <= r), factor_sizes (Q.factors{1})(2,:),
                    ranks, "UniformOutput", false);
  has_value = all_products (Q, masks);
  index = [find(has_value)(order); find(! has_value)(:)];
  Q *= gpukronop (selection (index(1:count), Q.dims(2)));

endfunction
