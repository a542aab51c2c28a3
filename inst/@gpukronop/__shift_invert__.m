## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{solve}, @var{pole}] =} __shift_invert__ (@var{K}, @var{sigma}, @var{B})
## For @code{eigs}: the function @code{@var{solve} (x) = (@var{K} - @var{pole} * @var{B}) \ x},
## in double and without warnings.  An empty @var{B} is the identity.
##
## @var{pole} is @var{sigma}, or a few rounding errors from it if that is an
## eigenvalue.
## @end deftypefn

function [solve, pole] = __shift_invert__ (K, sigma, B = [])

  if (! isfinite (sigma))
    error ("eigs: SIGMA must be finite");
  endif
  if (isa (K.scales, "single"))  # a double one keeps its factorisations
    K = double (K);
  endif
  [centre, radius] = __enclosing_disc__ (K);
  rounding = eps * (abs (centre) + radius);
  if (! isfinite (rounding))
    error ("eigs: A must be finite");
  elseif (isempty (B))
    B = eye (rows (K));
  endif
  nudge = max (rounding, sqrt (realmin) * (rounding == 0)) / norm (diag (B), Inf);

  b = __probe_vector__ (K);
  for pole = sigma - [0, 4, 64, 4096] * nudge
    try
      S = K;
      if (pole != 0)
        S -= pole * B;
      endif
      is_found = can_invert (S, b, rounding);
    catch failure
      if (strcmp (failure.identifier, "gpulinalg:not-structured"))
        refuse ("eigs", ['"sm" and a numeric SIGMA need solves with K - SIGMA * B, which has ', ...
                         'no structure for them; ask for an end of the spectrum, or use ', ...
                         'sparse (K), or a handle that solves by pcg or gmres']);
      endif
      rethrow (failure);
    end_try_catch
    if (is_found)
      break;
    endif
  endfor
  solve = @(x) solve_quietly (S, x);

endfunction

## A nearly singular system serves if its solution is huge.  A solution of least
## norm lacks the very eigenvectors that are wanted, and leaves a residual.
function tf = can_invert (S, b, rounding)

  warning ("error", "Octave:singular-matrix", "local");
  warning ("error", "Octave:nearly-singular-matrix", "local");
  try
    S \ b;
    tf = true;
  catch failure
    switch (failure.identifier)
      case "Octave:singular-matrix"
        tf = false;
      case "Octave:nearly-singular-matrix"
        x = solve_quietly (S, b);
        tf = gather (norm (b - S * x) / norm (x) <= 16 * rounding);
      otherwise
        rethrow (failure);
    endswitch
  end_try_catch

endfunction

function x = solve_quietly (S, b)

  warning ("off", "Octave:singular-matrix", "local");
  warning ("off", "Octave:nearly-singular-matrix", "local");
  x = S \ b;

endfunction
