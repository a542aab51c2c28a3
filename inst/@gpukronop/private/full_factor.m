## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} full_factor (@var{caller}, @var{factor})
## A factor as a full matrix, unless it is sparse and too large for that.
## @end deftypefn

function A = full_factor (caller, A)

  if (numel (A) > work_limit () && ! strcmp (__gpulinalg__ ("factor_storage", A), "full"))
    refuse (caller, "a sparse factor is too large to decompose; use normest, eigs or sparse (K)");
  endif
  A = full (A);

endfunction
