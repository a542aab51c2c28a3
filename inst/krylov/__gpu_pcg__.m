## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{x}, @var{flag}, @var{relres}, @var{iter}, @var{resvec}, @var{eigest}] =} __gpu_pcg__ (@var{A}, @var{b}, @dots{})
## @code{pcg} for gpuArrays, and for objects that have @code{*} or @code{\}.
##
## The scalars of the recurrence stay on the device.  Those that the stopping
## tests need are downloaded together, once in an iteration.
## @end deftypefn

function [best, flag, relres, iter, resvec, eigest] = __gpu_pcg__ (A, b, tol = [], maxit = [],
                                                                   varargin)

  if (nargin < 2)
    print_usage ("pcg");
  endif
  system = linear_system ("pcg", A, b, tol, varargin{:});
  maxit = iteration_count ("pcg", "MAXIT", maxit, min (rows (b), 20));

  b_norm = gather_together (norm (system.b));
  if (b_norm == 0)
    [best, flag, relres, iter, resvec, eigest] = deal (system.b, 0, 0, 0, 0, [NaN, NaN]);
  else
    [best, flag, relres, iter, history, run] = ...
      verified_solve (@(varargin) iterate (system, varargin{:}), system.residual, system.x0,
                      b_norm, system.tol, maxit);
    resvec = history(:,1);
    if (nargout > 5)
      if (isempty (run))
        run.r = system.residual (best);
      endif
      history(1,2:4) = 0;
      last_tau = gather_together (dot (system.precondition (run.r), run.r));
      resvec(:,2) = sqrt ([history(2:end,2); real(last_tau)]);
      eigest = extreme_eigenvalues (history(2:end,3), history(2:end,4), flag);
    endif
  endif
  if (nargout < 2)
    report_outcome ("pcg", flag, relres, iter);
  endif

endfunction

## The ITERATE of verified_solve.  A step's row has the norm of its residual, and the
## tau, alpha and beta that led there.  The field r is the last residual.
function run = iterate (system, x, r, norms, target, steps)

  [multiply, precondition] = deal (system.multiply, system.precondition);
  ## Rounding gives imaginary parts to a Hermitian system, however small TOL is.
  imaginary_share = max (system.tol, sqrt (eps (underlyingType (r))));
  best = x;
  least = r_norm = norms(1);
  history = zeros (0, 4);
  best_step = k = 0;
  flag = 1;

  while (flag == 1 && k < steps && r_norm > target)
    if (k == 0)
      [p, failed] = first_preconditioning (system, r);
      if (failed)
        flag = 2;
        break;
      endif
      tau = dot (p, r);
    else
      z = precondition (r);
      last_tau = tau;
      tau = dot (z, r);
      p = z + (tau ./ last_tau) .* p;
    endif
    w = multiply (p);
    curvature = dot (p, w);
    alpha = tau ./ curvature;
    step = alpha .* p;
    x += step;
    next_r = r - alpha .* w;

    found = gather_together (tau, curvature, norm (next_r), norm (step), norm (x));
    if (any (real (found(1:2)) <= 0
             | abs (imag (found(1:2))) >= imaginary_share * real (found(1:2))))
      flag = 4;
      break;
    endif
    found = real (found);
    r = next_r;
    if (found(4) <= eps * found(5) && is_stuck (found(3), r_norm, norms(3)))
      flag = 3;
    endif
    r_norm = found(3);
    beta = 0;
    if (k > 0)
      beta = found(1) / history(k,2);
    endif
    k += 1;
    history(k,:) = [r_norm, found(1), found(1) / found(2), beta];
    if (r_norm <= least)
      best = x;
      least = r_norm;
      best_step = k;
    endif
  endwhile
  run = struct ("x", best, "step", best_step, "flag", flag, "history", history, "r", r);

endfunction

## The steps' lengths and ratios are the factors L * D * L' of the Lanczos
## matrix.  Like Octave, this leaves out the last step.
function range = extreme_eigenvalues (alphas, betas, flag)

  range = [NaN, NaN];
  k = numel (alphas) - 1;
  if (flag == 4)
    warning ("pcg: eigenvalue estimate failed: matrix not positive definite?");
  elseif (k < 1)
    warning ("pcg: eigenvalue estimate failed: iteration converged too fast");
  else
    L = eye (k) + diag (sqrt (betas(2:k)), -1);
    lambda = svd (L ./ sqrt (alphas(1:k))') .^ 2;
    range = lambda([end, 1])(:)';
  endif

endfunction
