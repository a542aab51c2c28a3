## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{r} =} norm (@var{K}, "fro")
## The Frobenius norm of a Kronecker operator.
## @end deftypefn

function r = norm (K, kind = 2)

  if (! (ischar (kind) && strcmpi (kind, "fro")))
    refuse ("norm", 'of a Kronecker operator there is only norm (K, "fro"); use eigs or full (K)');
  elseif (isempty (K))
    r = result_for (K, 0);
  else
    r = result_for (K, frobenius (K));
  endif

endfunction
