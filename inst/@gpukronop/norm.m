## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{r} =} norm (@var{K})
## @deftypefnx {} {@var{r} =} norm (@var{K}, @var{p})
## The norm of a Kronecker operator: @qcode{"fro"} for any, and 1, 2 or Inf for one
## product.
## @seealso{normest}
## @end deftypefn

function r = norm (K, p = 2, varargin)

  if (! isa (K, "gpukronop") || ! isempty (varargin)
      || any (strcmpi (p, {"rows", "columns", "cols"})))
    refuse ("norm", "a Kronecker operator has no norms of rows or columns; use full (K)");
  endif
  p = gather (p);
  norm (1, p);  # checks p
  if (strcmpi (p, "inf"))
    p = Inf;
  endif

  if (isempty (K))
    r = 0;
  elseif (strcmpi (p, "fro"))
    r = by_frobenius (double (K));
  elseif (isvector (K) && max (K.dims) <= work_limit ())
    r = norm (full (K), p);
  elseif (ischar (p) || ! any (p == [1, 2, Inf]))
    refuse ("norm", 'P must be 1, 2, Inf or "fro" for a Kronecker operator; use full (K)');
  else
    [product, scale] = sole_product ("norm", K, 'normest, norm (K, "fro")');
    if (K.dims(1) == 1 && p != 2)  # a row has the norms of a column
      p = merge (p == 1, Inf, 1);
    endif
    r = abs (double (scale)) * prod (cellfun (@(A) double (gather (factor_norm (A, p))), product));
  endif
  r = result_for (K, r);

endfunction

function r = by_frobenius (K)

  [r, is_accurate] = frobenius (K);
  if (! is_accurate)
    r = 0;
    for batch = column_batches ("norm", K, K.dims(2))
      r = hypot (r, norm (multiply (K, selection (batch{1}, K.dims(2)), false), "fro"));
    endfor
  endif

endfunction

function r = factor_norm (A, p)

  if (isinteger (A) || strcmp (__gpulinalg__ ("factor_storage", A), "permutation"))
    r = 1;
  elseif (is_diagonal ({A}))
    r = norm (full (diag (A)), Inf);
  elseif (p == 2)
    r = norm (full_factor ("norm", A));
  else
    r = norm (full (sum (abs (A), merge (p == 1, 1, 2))), Inf);
  endif

endfunction
