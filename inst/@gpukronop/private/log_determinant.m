## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{ld}, @var{s}] =} log_determinant (@var{caller}, @var{K})
## What @code{gpulogdet} gives, with errors in the name of @var{caller}.
## @end deftypefn

function [ld, s] = log_determinant (caller, K)

  require_square (caller, K);
  [product, scale] = one_product (K);
  if (isempty (K))
    [ld, s] = deal (0, 1);
  elseif (has_square_factors (product))
    [ld, s] = of_product (K, product, double (scale));
  else
    [lambda, Q] = diagonalize (K);
    if (isempty (Q))
      refuse (caller, ["K is neither one product of square factors, nor a shifted product or ", ...
                       "Kronecker sum of exactly Hermitian factors; use full (K)"]);
    endif
    [ld, s] = __log_product__ (lambda);
  endif
  ld = result_for (K, ld);
  s = result_for (K, s);

endfunction

## det (kron (A, B)) = det (A) ^ rows (B) * det (B) ^ rows (A)
function [ld, s] = of_product (K, product, scale)

  orders = factor_sizes (product)(1,:);
  ld = K.dims(1) * log (abs (scale));
  s = power_of_phase (sign (scale), orders);
  for k = find (! is_identity (product))
    note = kept (K, product{k}, "logdet", @both_outputs);
    others = orders([1:k-1, k+1:end]);
    ld += prod (others) * note{1};
    s *= power_of_phase (note{2}, others);
  endfor

endfunction

function note = both_outputs (A)

  [ld, s] = gpulogdet (A);
  note = {double(gather (ld)), double(gather (s))};

endfunction

## The product of the exponents may be too large to be exact.
function s = power_of_phase (s, exponents)

  for exponent = exponents
    s = sign (s ^ exponent);
  endfor

endfunction
