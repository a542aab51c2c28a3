## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} nonconformant (@var{operator}, @var{A}, @var{B})
## Raise Octave's error for operands whose sizes do not fit.
## @end deftypefn

function nonconformant (operator, A, B)
  error ("Octave:nonconformant-args",
         "operator %s: nonconformant arguments (op1 is %dx%d, op2 is %dx%d)",
         operator, size (A, 1), prod (size (A)(2:end)), size (B, 1), prod (size (B)(2:end)));
endfunction
