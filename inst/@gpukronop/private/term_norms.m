## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{norms} =} term_norms (@var{K})
## The Frobenius norm of each term, in double on the host.  That of a chain is NaN.
## @end deftypefn

function norms = term_norms (K)

  norms = NaN (size (K.scales));
  for t = find (! is_chain (K.factors))
    norms(t) = prod ([abs(double (K.scales(t))), cellfun(@factor_norm, K.factors{t})]);
  endfor

endfunction

function r = factor_norm (A)

  if (isinteger (A))
    r = sqrt (double (A));
  else
    r = double (gather (norm (sparse_or_full (A), "fro")));
  endif

endfunction
