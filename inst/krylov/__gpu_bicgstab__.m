## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{x}, @var{flag}, @var{relres}, @var{iter}, @var{resvec}] =} __gpu_bicgstab__ (@var{A}, @var{b}, @dots{})
## @code{bicgstab} for gpuArrays, and for objects that have @code{*} or @code{\}.
##
## The scalars of the recurrence stay on the device.  Those that the stopping
## tests need are downloaded together, once in each half of an iteration.
## @end deftypefn

function [best, flag, relres, iter, resvec] = __gpu_bicgstab__ (A, b, tol = [], maxit = [],
                                                                varargin)

  if (nargin < 2)
    print_usage ("bicgstab");
  endif
  system = linear_system ("bicgstab", A, b, tol, varargin{:});
  maxit = iteration_count ("bicgstab", "MAXIT", maxit, min (rows (b), 20));

  b_norm = gather_together (norm (system.b));
  if (b_norm == 0)
    [best, flag, relres, iter, resvec] = deal (system.b, 0, 0, 0, 0);
  else
    [best, flag, relres, best_half, resvec] = ...
      verified_solve (@(varargin) iterate (system, varargin{:}), system.residual, system.x0,
                      b_norm, system.tol, 2 * maxit);
    iter = best_half / 2;
  endif
  if (nargout < 2)
    report_outcome ("bicgstab", flag, relres, iter);
  endif

endfunction

## The ITERATE of verified_solve.  Its steps are half iterations.
function run = iterate (system, x, r, norms, target, most_halves)

  [multiply, precondition] = deal (system.multiply, system.precondition);
  best = x;
  shadow = p = r;
  rho = dot (shadow, r);
  resvec = norms(1);
  best_half = k = 0;
  [direction, failed] = first_preconditioning (system, p);
  flag = merge (failed, 2, 1);

  while (flag == 1 && k < most_halves && resvec(k+1) > target)
    is_first_half = (mod (k, 2) == 0);
    if (is_first_half)
      if (k > 0)
        p = r + ((rho ./ last_rho) .* (alpha ./ omega)) .* (p - omega .* v);
        direction = precondition (p);
      endif
      v = multiply (direction);
      projection = dot (shadow, v);
      alpha = rho ./ projection;
      last_x = x;
      x += alpha .* direction;
      r -= alpha .* v;
      found = gather_together (projection, norm (r));
    else
      direction = precondition (r);
      t = multiply (direction);
      omega = dot (t, r) ./ dot (t, t);
      x += omega .* direction;
      r -= omega .* t;
      last_rho = rho;
      rho = dot (shadow, r);
      found = gather_together (omega, norm (r), norm (x - last_x), norm (x), rho);
    endif
    if (found(1) == 0)
      flag = 4;
      break;
    endif

    k += 1;
    resvec(k+1,1) = found(2);
    if (resvec(k+1) <= resvec(best_half+1))
      best = x;
      best_half = k;
    endif
    if (is_first_half)
      continue;
    elseif (found(3) <= eps * found(4) && is_stuck (resvec(k+1), resvec(k-1), norms(3)))
      flag = 3;
    elseif (found(5) == 0 && resvec(k+1) > target)
      flag = 4;
    endif
  endwhile
  run = struct ("x", best, "step", best_half, "flag", flag, "history", resvec(2:end,1));

endfunction
