## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{x}, @var{flag}, @var{relres}, @var{step}, @var{history}, @var{run}] =} verified_solve (@var{iterate}, @var{residual}, @var{x0}, @var{b_norm}, @var{tol}, @var{most_steps})
## Run an iterative solver until the true residual, @code{@var{residual} (x)},
## meets the tolerance.  The solver's own estimate goes on falling after rounding
## has stopped the true one, so it only says when to compute the true one.
##
## @code{@var{run} = @var{iterate} (x, r, norms, target, steps)} takes up to that
## many steps from x, whose residual is r, and stops once its estimate is at most
## the target.  The norms are those of r, x and b.  @var{run} has these fields:
##
## @table @code
## @item history
## a row for each step, which begins with the estimate;
##
## @item x
## @itemx step
## the best iterate and its row, or 0 if it is the starting one;
##
## @item flag
## 1, or Octave's flag for what prevents another step.
## @end table
##
## @var{history} joins the runs' rows, after one for @var{x0}.  The returned
## @var{x} belongs to row @code{@var{step} + 1}, which has its true residual.
## @var{run} is the last one, if there was any.
## @end deftypefn

function [best, flag, relres, best_step, history, run] = verified_solve (iterate, residual, x,
                                                                         b_norm, tol, most_steps)

  best = x;
  best_step = k = 0;
  r = residual (x);
  norms = [gather_together(norm (r), norm (x)); b_norm];
  history = norms(1);
  aim = target = tol * b_norm;
  last_miss = Inf;
  flag = 1;
  run = [];

  while (flag == 1 && k < most_steps && norms(1) > target)
    run = iterate (x, r, norms, aim, most_steps - k);
    flag = run.flag;
    history(k+1+(1:rows (run.history)),1:columns (run.history)) = run.history;
    if (run.step == 0)
      break;
    endif
    estimate = history(end,1);

    x = run.x;
    r = residual (x);
    norms = [gather_together(norm (r), norm (x)); b_norm];
    history(k+1+run.step,1) = norms(1);
    if (norms(1) <= history(best_step+1,1))
      best = x;
      best_step = k + run.step;
    endif
    k = rows (history) - 1;

    if (isnan (estimate))
      break;
    elseif (estimate <= aim)
      ## Starting again from the true residual is iterative refinement, which goes
      ## on while it halves that residual.  A lower aim allows for rounding.
      if (flag == 1 && ! (norms(1) < last_miss / 2))
        flag = 3;
      endif
      last_miss = norms(1);
      aim = target / 4;
    endif
  endwhile

  ## A norm of b that overflows would make any residual look small.
  relres = history(best_step+1,1) / merge (isinf (b_norm), NaN, b_norm);
  if (history(best_step+1,1) <= target && ! isnan (relres))
    flag = 0;
  endif

endfunction
