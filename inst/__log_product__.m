## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{ld}, @var{s}] =} __log_product__ (@var{x})
## @code{log (abs (prod (@var{x})))} and @code{sign (prod (@var{x}))} for a column,
## without overflow.
## @end deftypefn

function [ld, s] = __log_product__ (x)

  ## Octave's own sum would stop growing after some millions of singles.
  type = underlyingType (x);
  ld = feval (type, sum (double (log (abs (x)))));
  s = feval (type, sign (prod (double (sign (x)))));

endfunction
