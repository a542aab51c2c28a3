## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} mpower (@var{K}, @var{p})
## A whole power of a Kronecker operator, as an operator.  A negative one needs
## @code{inv (@var{K})}.
## @seealso{gpukronop}
## @end deftypefn

function P = mpower (K, p)

  if (isa (p, "gpukronop"))
    refuse ("operator ^", "the exponent is an operator; use expm or full (K)");
  endif
  p = as_operand ("^", p);
  if (! (issquare (K) && isscalar (p)))
    error (["for x^y, only square matrix arguments are permitted and one argument must be ", ...
            "scalar.  Use .^ for elementwise power."]);
  elseif (! (isreal (p) && mod (p, 1) == 0))
    refuse ("operator ^", "the exponent is not a whole number; use sqrtm or full (K)");
  endif

  K = scaled (K, @times, p ^ 0);  # takes the exponent's precision and place
  p = double (full (gather (p)));
  if (p < 0)
    [K, p] = deal (inv (K), -p);
  endif
  one = ones (class (K.scales));
  P = with_terms (K, one, {identity_like(K)});
  [product, scale] = one_product (K);
  if (has_square_factors (product))
    K = with_terms (K, scale, {product});
    while (p > 0)
      if (mod (p, 2))
        P *= K;
      endif
      p = floor (p / 2);
      if (p > 0)
        K *= K;
      endif
    endwhile
  elseif (p == 1)
    P = K;
  elseif (p > 1024)
    refuse ("operator ^", "a sum is applied once for each power; use a loop of K * X, or full (K)");
  elseif (p > 1)
    P = with_terms (K, one, {{repmat({K.scales; K.factors}, 1, p)}});
  endif

endfunction
