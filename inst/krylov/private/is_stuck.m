## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} is_stuck (@var{r_norm}, @var{last_r_norm}, @var{b_norm})
## After a step that barely moved x, whether the residual has stagnated too.
##
## A step below @code{eps * norm (x)} is not stagnation by itself: in a graded
## system it corrects the small entries of x, and lowers the residual a lot.
## @end deftypefn

function tf = is_stuck (r_norm, last_r_norm, b_norm)

  tf = (r_norm <= eps * b_norm || abs (r_norm - last_r_norm) <= sqrt (eps) * r_norm);

endfunction
