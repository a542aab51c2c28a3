## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{tf} =} ishermitian (@var{K})
## @deftypefnx {} {@var{tf} =} ishermitian (@var{K}, @var{tol})
## Whether a Kronecker operator equals its conjugate transpose.
##
## Unless all its factors do, this is decided up to rounding or @var{tol}, in the
## Frobenius norm.
## @end deftypefn

function tf = ishermitian (K, tol = 0)

  if (ischar (tol))
    refuse ("ishermitian", "use ishermitian (1i * K) for a skew-Hermitian operator");
  endif
  tf = (issquare (K)
        && (isempty (K)
            || (isreal (K.scales)
                && all (cellfun (@(A) isinteger (A) || ishermitian (A), [K.factors{:}])))
            || is_same (K, K', tol)));

endfunction
