## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} elementwise (@var{operator}, @var{operation}, @var{K}, @var{a})
## An operator times or over @var{a}, which must be a scalar.
## @end deftypefn

function K = elementwise (operator, operation, K, a)

  if (isa (a, "gpukronop") || ! isscalar (a = as_operand (operator, a)))
    refuse (["operator " operator],
            "only a scalar multiplier or divisor keeps the structure; use D * K or full (K)");
  endif
  K = scaled (K, operation, a);

endfunction
