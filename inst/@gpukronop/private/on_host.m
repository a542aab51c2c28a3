## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} on_host (@var{factor})
## A factor as a double matrix on the host, which is sparse unless it was full.
## @end deftypefn

function A = on_host (A)

  A = gather (as_matrix (A, @speye));
  if (any (strcmp (__gpulinalg__ ("factor_form", A), {"diagonal", "permutation"})))
    A = sparse (double (A));
  else
    A = double (A);
  endif

endfunction
