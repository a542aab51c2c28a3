## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} report_outcome (@var{solver}, @var{flag}, @var{relres}, @var{iteration})
## Print what a solver has to say when its flag is not asked for.  An
## @var{iteration} of two numbers is an outer and an inner one.
## @end deftypefn

function report_outcome (solver, flag, relres, iteration)

  if (isscalar (iteration))
    where = sprintf ("iteration %d", iteration);
  else
    where = sprintf ("outer iteration %d (inner iteration %d)", iteration);
  endif

  if (flag == 0)
    printf ("%s converged at %s with relative residual %g\n", solver, where, relres);
  else
    causes = {"the maximum number of iterations was reached", ...
              "the preconditioner is singular", ...
              "it stagnated", ...
              merge(strcmp (solver, "pcg"), "the matrix is not positive definite", ...
                    "it broke down")};
    printf ("%s stopped without converging, because %s.\n", solver, causes{flag});
    printf ("The result is from %s, with relative residual %g\n", where, relres);
  endif

endfunction
