## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{x}, @var{flag}, @var{relres}, @var{iter}, @var{resvec}] =} __gpu_octave_solver__ (@var{solver}, @var{A}, @var{b}, @dots{})
## Octave's own @code{bicg}, @code{cgs}, @code{qmr} or @code{tfqmr}, for objects
## that have @code{*} or @code{\}, and @code{'}.
##
## Octave's file is given handles, so it leaves the vectors where they are.  Its
## result is checked against the true residual.
## @end deftypefn

function [x, flag, relres, iter, resvec] = __gpu_octave_solver__ (solver, A, b, tol = [],
                                                                  maxit = [], M1 = [], M2 = [],
                                                                  x0 = [], varargin)

  if (nargin < 3)
    error ("Octave:invalid-fun-call", "Invalid call to %s", solver);
  endif
  if (any (strcmp (solver, {"bicg", "qmr"})))
    system = linear_system (solver, A, b, tol, M1, M2, x0, "notransp", varargin{:});
    adjoint = linear_system (solver, adjoint_of (A), system.b, tol, adjoint_of (M1),
                             adjoint_of (M2), [], "transp", varargin{:});
    handle = @(name) @(x, form) merge (strcmp (form, "transp"), adjoint, system).(name) (x);
  else
    system = linear_system (solver, A, b, tol, M1, M2, x0, varargin{:});
    handle = @(name) system.(name);
  endif
  handles = {handle("multiply"), handle("divide_by_M1"), handle("divide_by_M2")};
  ## tfqmr has two steps in an iteration, and twice as many iterations by default.
  steps = 1 + strcmp (solver, "tfqmr");
  maxit = iteration_count (solver, "MAXIT", maxit, steps * min (rows (b), 20));

  b_norm = gather_together (norm (system.b));
  if (b_norm == 0)
    [x, flag, relres, iter, resvec] = deal (system.b, 0, 0, 0, 0);
  else
    [x, flag, relres, step, resvec] = ...
      verified_solve (@(varargin) iterate (solver, system, handles, steps, varargin{:}),
                      system.residual, system.x0, b_norm, system.tol, steps * maxit);
    iter = floor (step / steps);
  endif
  if (nargout < 2)
    report_outcome (solver, flag, relres, iter);
  endif

endfunction

function M = adjoint_of (M)
  if ((isnumeric (M) && ndims (M) == 2) || (isobject (M) && ! isa (M, "inline")))
    M = M';
  endif
endfunction

## The ITERATE of verified_solve, which solves for the correction to x.
function run = iterate (solver, system, handles, steps, x, r, norms, target, most_steps)

  ## Octave's files would take an error of the package for a singular preconditioner.
  [~, failed] = first_preconditioning (system, r);
  run = struct ("x", x, "step", 0, "flag", merge (failed, 2, 1), "history", zeros (0, 1));
  if (failed || most_steps < steps || isinf (norms(1)))
    return;
  endif

  ## qmr gives up when the relative residual reaches the norm of its right-hand side.
  scale = pow2 (round (log2 (norms(1))) - 10);
  [correction, flag, ~, iter, resvec] = feval (solver, handles{1}, r / scale, target / norms(1),
                                               floor (most_steps / steps), handles{2:3});
  run.x += scale * correction;
  run.flag = max (flag, 1);
  run.history = scale * gather_together (resvec(:))(2:end,1);
  run.step = steps * iter;
  estimates = [norms(1); run.history; Inf];
  if (steps == 2 && estimates(run.step+2) <= estimates(run.step+1))
    run.step += 1;
  endif

endfunction
