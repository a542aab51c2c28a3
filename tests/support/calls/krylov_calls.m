## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## One step of an iterative solver, for every_operation.  A fault in the
## preconditioner must not pass for flag 2.

function calls = krylov_calls ()

  calls = {@(x) one_step (x.v, x.D)};

endfunction

function x = one_step (b, M)
  [x, ~] = pcg (@(y) y, b, [], 1, M);
endfunction
