## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{z}, @var{failed}] =} first_preconditioning (@var{system}, @var{r})
## Apply the preconditioner, and tell whether the solver must return flag 2.
##
## As in Octave, it must if the preconditioner is singular or raises an error.
## The package's own errors, such as a forbidden fallback or running out of
## memory, say nothing about the preconditioner, and are passed on.
## @end deftypefn

function [z, failed] = first_preconditioning (system, r)

  warning ("error", "Octave:singular-matrix", "local");
  z = [];
  failed = false;
  try
    z = system.precondition (r);
  catch failure
    if (startsWith (failure.identifier, "gpulinalg:"))
      rethrow (failure);
    endif
    failed = true;
  end_try_catch

endfunction
