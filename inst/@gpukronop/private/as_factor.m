## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{A}, @var{one}] =} as_factor (@var{caller}, @var{A}, @var{position})
## An argument in the form in which an operator holds it, and 1 in its precision.
## @end deftypefn

function [A, one] = as_factor (caller, A, position)

  if (! (isnumeric (A) || islogical (A)))
    error ("gpulinalg:invalid-argument", "%s: argument %d must be numeric or logical, not %s",
           caller, position, class (A));
  endif
  if (! isfloat (A))
    A = double (A);
  endif
  if (ndims (A) > 2)
    A = A(:,:);
  endif
  one = ones (underlyingType (A));

  if (strcmp (__gpulinalg__ ("factor_form", A), "diagonal"))
    if (! issquare (A))
      A = sparse (double (A));
    elseif (all ((d = full (diag (A))) == 1))
      A = int64 (rows (A));
    else
      A = diag (d);
    endif
  endif

endfunction
