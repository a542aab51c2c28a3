## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{ld}, @var{s}] =} log_determinant (@var{caller}, @var{K})
## What @code{gpulogdet} gives, with errors in the name of @var{caller}.
## @end deftypefn

function [ld, s] = log_determinant (caller, K)

  require_square (caller, K);
  [ld, s] = deal (0, 1);
  if (! isempty (K))
    [is_done, parts] = __gpulinalg__ ("kron_determinant", caller, K);
    if (! is_done)
      refuse (caller, ["K is no Kronecker sum, sum of two products, or other sum with at most two ", ...
                       "different square factors in each place; use full (K)"]);
    endif
    [ld, s, values, shared, drift, norm_of_K] = parts{:};
    if (needs_forming (caller, K, values, drift, norm_of_K))
      [ld, s] = gpulogdet (full (K));
    else
      [ld, s] = from_parts (K, ld, s, values, shared);
    endif
  endif
  ld = result_for (K, ld);
  s = result_for (K, s);

endfunction

## DRIFT is the mean relative error of the factors' eigenvalues.  It lies in the small ones, and
## does no harm unless K has small eigenvalues too.
function tf = needs_forming (caller, K, values, drift, norm_of_K)

  can_be_formed = numel (K) <= work_limit ();
  tolerance = merge (can_be_formed, 1000 * eps, sqrt (eps));
  tf = ! (drift <= tolerance || eps * mean (norm_of_K ./ double (abs (values))) <= tolerance);
  if (tf && ! can_be_formed)
    refuse (caller, ["K is singular, or its factors are too badly scaled for their eigenvalues ", ...
                     "to give its determinant; use sparse (K)"]);
  endif

endfunction

## det (kron (A, B)) = det (A) ^ rows (B) * det (B) ^ rows (A)
function [ld, s] = from_parts (K, ld, s, values, shared)

  [own, phase] = __log_product__ (values);
  [ld, s] = deal (ld + double (gather (own)), s * double (gather (phase)));
  orders = factor_sizes (shared)(1,:);
  for k = find (! is_identity (shared))
    [own, phase] = gpulogdet (shared{k});
    ld += prod (orders) / orders(k) * double (gather (own));
    phase = double (gather (phase));
    for exponent = orders([1:k-1, k+1:end])  # their product may be too large to be exact
      phase = sign (phase ^ exponent);
    endfor
    s *= phase;
  endfor
  if (iscomplex (s) && isreal (K))  # its complex eigenvalues come in pairs
    s = sign (real (s));
  endif

endfunction
