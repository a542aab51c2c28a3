## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} random_of_type (@var{m}, @var{n}, @var{type})
## A normally distributed matrix.  @var{type} is 1 for double, 2 for single,
## 3 for complex and 4 for single complex.
## @end deftypefn

function A = random_of_type (m, n, type)

  A = randn (m, n);
  if (type > 2)
    A = complex (A, randn (m, n));
  endif
  if (mod (type, 2) == 0)
    A = single (A);
  endif

endfunction
