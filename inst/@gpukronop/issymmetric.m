## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{tf} =} issymmetric (@var{K})
## @deftypefnx {} {@var{tf} =} issymmetric (@var{K}, @var{tol})
## Whether a Kronecker operator equals its transpose, up to rounding or @var{tol}.
## @end deftypefn

function tf = issymmetric (K, tol = 0)

  if (ischar (tol))
    refuse ("issymmetric", "use norm (K + K.', \"fro\") for a skew-symmetric operator");
  endif
  tf = issquare (K) && (isempty (K) || is_same (K, K.', tol));

endfunction
