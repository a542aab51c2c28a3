## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{solve} =} __shifted_solver__ (@var{K}, @var{pole}, @var{B})
## For @code{eigs}: the function @code{@var{solve} (x) = (@var{K} - @var{pole} * @var{B}) \ x},
## in double and without warnings.  It is empty if @var{pole} is an eigenvalue.
## @end deftypefn

function solve = __shifted_solver__ (K, pole, B)

  if (isa (K.scales, "single"))  # a double one keeps its factorisations
    K = double (K);
  endif
  [centre, radius] = __enclosing_disc__ (K);
  solve = [];
  try
    if (pole != 0)
      K -= pole * B;
    endif
    if (can_invert (K, __probe_vector__ (K), eps * (abs (centre) + radius)))
      solve = @(x) solve_quietly (K, x);
    endif
  catch failure
    if (strcmp (failure.identifier, "gpulinalg:not-structured"))
      refuse ("eigs", ['"sm" and a numeric SIGMA need solves with K - SIGMA * B, which has ', ...
                       'no structure for them; ask for an end of the spectrum, or use ', ...
                       'sparse (K), or a handle that solves by pcg or gmres']);
    endif
    rethrow (failure);
  end_try_catch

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
