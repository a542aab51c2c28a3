## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{s} =} sum (@var{K})
## @deftypefnx {} {@var{s} =} sum (@var{K}, @var{dim})
## The sums of the columns or the rows of a Kronecker operator, as a full vector.
## Along a later dimension, an operator that is no vector is returned as it is.
## @end deftypefn

function s = sum (K, dim = find ([K.dims != 1, true], 1), varargin)

  if (! isa (K, "gpukronop") || ischar (dim) || ! isempty (varargin))
    refuse ("sum", "a Kronecker operator takes no option but a dimension; use full (K)");
  elseif (! (isnumeric (dim) && isscalar (dim) && dim >= 1))
    error ("sum: invalid dimension DIM");
  endif

  dim = fix (double (gather (dim)));
  if (isempty (K))
    s = sum (full (K), {dim}{1:nargin-1});
  elseif (dim > 2 || K.dims(dim) == 1)
    s = merge (any (K.dims == 1), @full, @uplus) (K);
  elseif (K.format == 2)
    s = multiply (K, repmat (result_for (K, 1), merge (dim == 1, [1, K.dims(1)], [K.dims(2), 1])),
                  dim == 1);
  else
    sums = @(product) cellfun (@(A) factor_sum (A, dim), product, "UniformOutput", false);
    s = full (with_terms (K, K.scales, cellfun (sums, K.factors, "UniformOutput", false)));
  endif

endfunction

function s = factor_sum (A, dim)

  if (isinteger (A))
    s = ones (merge (dim == 1, [1, A], [A, 1]));
  else
    s = full (sum (sparse_or_full (A), dim));
  endif

endfunction
