## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{values}, @var{largest}, @var{U}, @var{V}] =} factor_svds (@var{caller}, @var{K}, @var{is_thin})
## The singular value decompositions of the factors of one product, which is not
## empty.
##
## The cell @var{values} has the modulus of the scale, and then a column for each
## factor, in double and in no order.  An int64 stands for that many ones.
## @var{largest} has the largest of each.  @var{U} and @var{V} are operators.
## @end deftypefn

function [values, largest, U, V] = factor_svds (caller, K, is_thin = true)

  [product, scale] = sole_product (caller, K, "normest, eigs");
  [U, values, V] = deal (product);
  for k = find (! is_identity (product))
    A = product{k};
    if (strcmp (__gpulinalg__ ("factor_storage", A), "permutation"))
      values{k} = V{k} = int64 (rows (A));
    elseif (is_diagonal ({A}))
      d = full (diag (A));
      values{k} = double (abs (d));
      [U{k}, V{k}] = deal (diag (sign (d) + (d == 0)), int64 (rows (A)));
    elseif (nargout < 3)
      values{k} = double (svd (full_factor (caller, A)));
    else
      [U{k}, S, V{k}] = svd (full_factor (caller, A), {"econ"}(is_thin){:});
      values{k} = double (full (merge (isvector (S), @max, @diag) (S)));
    endif
  endfor

  values = [{abs(double (scale))}, values];
  largest = ones (size (values));
  acting = ! is_identity (values);
  largest(acting) = cellfun (@(s) gather (norm (s, Inf)), values(acting));
  if (! all (isfinite (largest)))
    error ("svd: cannot take SVD of matrix containing Inf or NaN values");
  elseif (nargout > 2)
    U = with_terms (K, sign (scale) + (scale == 0), {U});
    V = with_terms (K, ones (class (scale)), {V});
  endif

endfunction
