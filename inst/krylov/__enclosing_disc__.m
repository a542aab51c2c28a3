## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{centre}, @var{radius}, @var{direction}] =} __enclosing_disc__ (@var{A})
## Host numbers with @code{norm (@var{A} - @var{centre} * I) <= @var{radius}}.
##
## @code{@var{A} / @var{direction}} is Hermitian, unless @var{direction} is NaN.
## The disc of a Hermitian matrix just covers Gershgorin's intervals.  The centre
## is 0 if @var{A} is not square, and the radius is not finite if @var{A} is not.
## @end deftypefn

function [centre, radius, direction] = __enclosing_disc__ (A)

  centre = 0;
  direction = NaN;
  if (! issparse (A) && rows (A) > 16 && ! strcmp (__gpulinalg__ ("factor_form", A), "general"))
    A = sparse (double (A));  # abs would fill a diagonal or permutation matrix
  endif
  if (issquare (A))
    d = full (diag (A));
    others = full (sum (abs (A), 2)) - abs (d);
    d = [real(d), imag(d)];
    centre = double (gather (min (d - others, [], 1) / 2 + max (d + others, [], 1) / 2)) * [1; 1i];
    if (ishermitian (A))
      direction = 1;
    elseif (ishermitian (A, "skew"))
      direction = 1i;
    endif
    A -= centre * eye (rows (A));
  endif
  A = abs (A);
  radius = double (gather (sqrt (norm (full (sum (A, 1)), Inf))
                           * sqrt (norm (full (sum (A, 2)), Inf))));

endfunction
