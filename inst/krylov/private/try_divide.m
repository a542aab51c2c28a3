## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{ok}, @var{x}] =} try_divide (@var{S}, @var{b})
## @code{@var{x} = @var{S} \ @var{b}} for a sparse gpuArray, without a warning.
## @var{ok} is false if @var{S} is singular or nearly so.
## @end deftypefn

function [ok, x] = try_divide (S, b)

  ## FIXME: a stand-in on the host for  __gpulinalg__ ("try_divide", S, b).
  [L, U, P, Q, D] = lu (gather (S));
  ok = all (abs (diag (U)) > max (4096, rows (S)) * eps);
  x = gpuArray (Q * (U \ (L \ (P * (D \ gather (b))))));

endfunction
