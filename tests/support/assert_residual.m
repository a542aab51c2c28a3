## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_residual (@var{X}, @var{Y}, @var{scale})
## Assert LAPACK's criterion for two host matrices that should be equal: that
## they differ by less than 30 times their order, eps and @var{scale}.  That is
## the norm of @var{Y} unless given.
## @end deftypefn

function assert_residual (X, Y, scale = norm (Y, 1))

  assert (size (X), size (Y));
  difference = X - Y;
  allowed = 30 * max (size (Y)) * eps (class (difference)) * scale;
  assert (all (isfinite (difference(:))) && norm (difference, 1) <= allowed,
          "a residual of %g in a %dx%d matrix, where %g is allowed",
          norm (difference, 1), size (Y), allowed);

endfunction
