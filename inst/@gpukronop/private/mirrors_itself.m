## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} mirrors_itself (@var{A}, @var{test}, @var{type})
## Whether a factor passes @var{test}, @code{ishermitian} or @code{issymmetric}, up
## to @code{rows * eps} of its norm in the precision @var{type}.
## @end deftypefn

function tf = mirrors_itself (A, test, type)

  tol = rows (A) * double (eps (type));
  if (! strcmp (__gpulinalg__ ("factor_storage", A), "full"))
    tol = min (tol, 2^-16);  # a diagonal in single may have 1 / eps rows
    A = sparse_or_full (A);
  endif
  tf = test (A) || test (A, tol);

endfunction
