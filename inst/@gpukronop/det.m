## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{d} =} det (@var{K})
## The determinant of a Kronecker operator, which soon overflows.
## @seealso{gpulogdet}
## @end deftypefn

function d = det (K)

  [ld, s] = log_determinant ("det", K);
  d = s * exp (ld);

endfunction
