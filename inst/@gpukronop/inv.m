## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{K} =} inv (@var{K})
## @deftypefnx {} {[@var{K}, @var{rcond}] =} inv (@var{K})
## The inverse of one Kronecker product of square factors, as an operator.
## @seealso{gpukronop}
## @end deftypefn

function [K, rcond] = inv (K)

  require_square ("inv", K);
  rcond = Inf;
  if (! isempty (K))
    [is_done, inverse] = __gpulinalg__ ("kron_inverse", "inv", K, nargout > 1);
    if (! is_done)
      refuse ("inv", "K is not one product of square factors; use K \\ B, pcg or full (K)");
    endif
    K = with_terms (K, cast (inverse{1}, class (K.scales)), inverse{2});
    rcond = inverse{3};
  endif
  rcond = result_for (K, rcond);

endfunction
