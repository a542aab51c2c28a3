## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{norms}, @var{typical}] =} row_norms (@var{A})
## The 1-norms of a matrix's rows, and on the host the median of those that are
## not zero, or 1.  Unlike the norm of @var{A}, it ignores a few huge entries.
## @end deftypefn

function [norms, typical] = row_norms (A)

  if (! issparse (A) && isdiag (A))  # abs would fill a diagonal matrix
    A = diag (A);
  endif
  norms = full (sum (abs (A), 2));
  typical = 1;
  if (nargout > 1 && any (norms))
    typical = gather (median (nonzeros (norms)));
  endif

endfunction
