## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{x}, @var{flag}, @var{relres}, @var{iter}, @var{resvec}] =} __gpu_gmres__ (@var{A}, @var{b}, @dots{})
## @code{gmres} for gpuArrays, and for objects that have @code{*} or @code{\}.
##
## The basis stays on the device.  Each iteration brings back one column of the
## Hessenberg matrix, and the host solves the small least-squares problem.
## @end deftypefn

function [best, flag, relres, iter, resvec] = __gpu_gmres__ (A, b, restart = [], tol = [],
                                                             maxit = [], varargin)

  if (nargin < 2)
    print_usage ("gmres");
  endif
  system = linear_system ("gmres", A, b, tol, varargin{:});
  [restart, most_steps] = step_limits (rows (b), iteration_count ("gmres", "RESTART", restart, []),
                                       iteration_count ("gmres", "MAXIT", maxit, []));

  b_norm = gather_together (norm (system.b));
  if (b_norm == 0)
    [best, flag, relres, iter, resvec] = deal (system.b, 0, 0, [0, 0], 0);
  else
    [z, failed] = first_preconditioning (system, system.b);
    if (failed)
      [best, flag, relres, iter, resvec] = deal (system.x0, 2, 1, [0, 0], b_norm);
    else
      iterate = @(x, r, norms, target, steps) cycle (system, x, r, norms, target,
                                                     min (steps, restart));
      [best, flag, relres, step, resvec] = ...
        verified_solve (iterate, @(x) system.precondition (system.residual (x)), system.x0,
                        gather_together (norm (z)), system.tol, most_steps);
      outer = ceil (step / restart);
      iter = [outer, step - max(outer - 1, 0) * restart];
    endif
  endif
  if (nargout < 2)
    report_outcome ("gmres", flag, relres, merge (restart == rows (b), iter(2), iter));
  endif

endfunction

## As in Octave, MAXIT counts cycles if there are restarts, and else steps.
function [restart, most_steps] = step_limits (n, restart, maxit)

  if (any ([restart, maxit] == 0))
    error ("gmres: MAXIT and RESTART must be positive integers");
  endif

  if (isempty (restart))
    restart = n;
    if (maxit > n)
      warning ("gmres: MAXIT is %d, but is bounded by the order of A; using %d", maxit, n);
      maxit = n;
    endif
  endif
  if (restart > n)
    warning ("gmres: RESTART is %d, but is bounded by the order of A; using %d", restart, n);
    restart = n;
    most_steps = n * max ([maxit, 1]);
  elseif (isempty (maxit))
    most_steps = min (n, merge (restart == n, 10, 10 * restart));
  else
    most_steps = merge (restart == n && maxit <= n, maxit, restart * maxit);
  endif

endfunction

## The ITERATE of verified_solve.  Step j leads to x + V * Y(:,j).
##
## Products take all of V, whose unused columns are zero, since cutting those
## off would copy it.  So V starts narrow, and is widened as it fills.
function run = cycle (system, x, r, norms, target, steps)

  [multiply, precondition] = deal (system.multiply, system.precondition);
  V = zeros (rows (r), min (steps, 32), "like", r);
  H = Y = zeros (columns (V), 0);
  residuals = zeros (0, 1);
  flag = 1;
  Q = 1;
  R = y = [];
  w = r;
  w_norm = norms(1);
  unit = eps (underlyingType (r));

  for j = 1:steps
    if (j > columns (V))
      V = [V, zeros(rows (r), min (ceil (j / 2), steps + 1 - j), "like", r)];
    endif
    V(:,j) = v = w / merge (w_norm == 0, Inf, w_norm);
    w = precondition (multiply (v));

    ## Classical Gram-Schmidt, which needs its second pass to be as good as the modified one.
    h = V' * w;
    w -= V * h;
    correction = V' * w;
    w -= V * correction;
    found = gather_together (h + correction, norm (w));
    w_norm = found(end);
    if (w_norm <= unit * norm (found))  # only rounding errors, which may lie in the span of V
      w_norm = 0;
    endif

    H(1:j+1,j) = [found(1:j); w_norm];
    [Q, R] = extended_qr (Q, R, H(1:j+1,j));
    last_y = [y; 0];
    [y, residual] = least_squares (H(1:j+1,:), Q, R, norms(1));
    Y(1:columns (V),j) = postpad (y, columns (V), 0, 1);

    ## The first condition is cheap, and usually avoids forming the iterate.
    change = norm (y - last_y);
    if (change <= eps * (norms(2) + norm (y)) && change <= eps * norm (x + V * Y(:,j))
        && is_stuck (residual, [norms(1); residuals](end), norms(3)))
      flag = 3;
      break;
    endif
    residuals(j,1) = residual;
    if (! (residual > target))
      break;
    endif
  endfor

  j = max ([0, find(residuals == min (residuals), 1, "last")]);
  if (j > 0)
    x += V * Y(:,j);
  endif
  run = struct ("x", x, "step", j, "flag", flag, "history", residuals);

endfunction

## Keeps Q * H = [R; 0] as the Hessenberg matrix H gains the column h.
function [Q, R] = extended_qr (Q, R, h)

  j = rows (Q);
  Q(j+1,j+1) = 1;
  h = Q * h;
  rotation = givens (h(j), h(j+1));
  Q(j:j+1,:) = rotation * Q(j:j+1,:);
  R(1:j,j) = [h(1:j-1); rotation(1,:) * h(j:j+1)];

endfunction

## H \ [beta; 0; ...], which for a singular H is the answer of least norm.
function [y, residual] = least_squares (H, Q, R, beta)

  g = beta * eye (rows (H), 1)(:);
  if (rcond (R) > rows (H) * eps)
    y = R \ (beta * Q(1:end-1,1));
  elseif (all (isfinite (H(:))))
    y = pinv (H) * g;
  else
    y = NaN (columns (H), 1);
  endif
  residual = norm (g - H * y);

endfunction
