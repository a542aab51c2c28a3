## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{x}, @var{flag}, @var{relres}, @var{iter}, @var{resvec}, @var{eigest}] =} __gpu_pcg__ (@var{A}, @var{b}, @dots{})
## @code{pcg} for gpuArrays, and for objects that have @code{*} or @code{\}.
##
## The scalars of the recurrence stay on the device.  All that the tests need
## comes back together, once in an iteration.
## @end deftypefn

function [best, flag, relres, iter, resvec, eigest] = __gpu_pcg__ (A, b, tol = [], maxit = [],
                                                                   varargin)

  if (nargin < 2)
    print_usage ("pcg");
  endif
  system = linear_system ("pcg", A, b, tol, varargin{:});
  maxit = iteration_count ("pcg", "MAXIT", maxit, min (rows (b), 20));

  b_norm = gather (norm (system.b));
  if (b_norm == 0)
    [best, flag, relres, iter, resvec, eigest] = deal (system.b, 0, 0, 0, 0, [NaN, NaN]);
  else
    [best, flag, iter, resvec, r, taus, curvatures] = iterate (system, b_norm, maxit);
    relres = merge (flag == 2, 1, resvec(iter+1) / b_norm);
    if (flag == 1 && relres <= system.tol)
      flag = 0;
    endif
    if (nargout > 5)
      taus(numel (resvec),1) = gather (system.precondition (r)' * r);
      resvec(:,2) = sqrt (real (taus));
      eigest = extreme_eigenvalues (taus, curvatures, flag);
    endif
  endif
  if (nargout < 2)
    report_outcome ("pcg", flag, relres, iter);
  endif

endfunction

function [best, flag, best_step, resvec, r, taus, curvatures] = iterate (system, b_norm, maxit)

  [multiply, precondition, tol] = deal (system.multiply, system.precondition, system.tol);
  best = x = system.x0;
  r = system.b - multiply (x);
  resvec = double (gather (norm (r)));
  taus = curvatures = zeros (0, 1);
  best_step = k = 0;
  flag = 1;

  while (flag == 1 && k < maxit && resvec(k+1) > tol * b_norm)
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
    if (any (real (found(1:2)) <= 0 | abs (imag (found(1:2))) >= tol * real (found(1:2))))
      flag = 4;
      break;
    endif
    r = next_r;
    k += 1;
    taus(k,1) = found(1);
    curvatures(k,1) = found(2);
    resvec(k+1,1) = found(3);
    if (resvec(k+1) <= resvec(best_step+1))
      best = x;
      best_step = k;
    endif
    if (found(4) <= eps * found(5))
      flag = 3;
    endif
  endwhile

endfunction

## The steps' lengths and ratios are the factors L * D * L' of the Lanczos
## matrix.  Like Octave, this leaves out the last step.
function range = extreme_eigenvalues (taus, curvatures, flag)

  range = [NaN, NaN];
  k = numel (curvatures) - 1;
  if (flag == 4)
    warning ("pcg: eigenvalue estimate failed: matrix not positive definite?");
  elseif (k < 1)
    warning ("pcg: eigenvalue estimate failed: iteration converged too fast");
  else
    taus = real (taus);
    L = eye (k) + diag (sqrt (taus(2:k) ./ taus(1:k-1)), -1);
    lambda = svd (L .* sqrt (real (curvatures(1:k)) ./ taus(1:k))') .^ 2;
    range = lambda([end, 1])(:)';
  endif

endfunction
