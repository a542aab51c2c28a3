## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{moves} =} cancelling (@var{exponents})
## What to add to a row of exponents so that no two have opposite signs, and their
## sum stays.  The earlier ones move first.
## @end deftypefn

function moves = cancelling (exponents)

  moves = diff ([0, min(cumsum (max (-exponents, 0)), sum (max (exponents, 0)))]);
  moves -= diff ([0, min(cumsum (max (exponents, 0)), sum (moves))]);

endfunction
