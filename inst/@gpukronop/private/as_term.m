## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{term}, @var{is_shift}] =} as_term (@var{operator}, @var{A}, @var{identity})
## A sparse, diagonal or permutation matrix as the fields of an operator.  A
## multiple of the identity gets the factors @var{identity}.
## @end deftypefn

function [term, is_shift] = as_term (operator, A, identity)

  term.on_device = isgpuarray (A);
  is_shift = is_diagonal ({A});
  if (is_shift)
    d = full (diag (A));
    is_shift = gather (all (d == d(1)));
  endif
  if (is_shift)
    term.scales = gather (d(1));
    term.factors = {identity};
  else
    [A, term.scales] = as_factor (["operator " operator], A, 2);
    term.factors = {{A}};
  endif

endfunction
