## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} as_matrix (@var{factor}, @var{make_identity})
## A factor as a matrix, with an identity made by @code{eye} or @code{speye}.
## @end deftypefn

function A = as_matrix (A, make_identity)

  if (isinteger (A))
    A = make_identity (double (A));
  endif

endfunction
