## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{X} =} as_operand (@var{operator}, @var{X})
## The other operand of an operator, as a floating-point matrix.
## @end deftypefn

function X = as_operand (operator, X)

  if (! (isnumeric (X) || islogical (X)))
    error ("gpulinalg:invalid-argument",
           "operator %s: the operand of a Kronecker operator must be numeric or logical, not %s",
           operator, class (X));
  elseif (! isfloat (X))
    X = double (X);
  endif
  if (ndims (X) > 2)
    X = X(:,:);
  endif

endfunction
