## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Decompositions and general solves, for every_operation.

function calls = solver_calls ()

  calls = {
    @(x) x.v' / x.Z; @(x) x.A(:, 1:2) \ x.v; @(x) inv (x.A); @(x) det (x.L); @(x) lu (x.Z)
    @(x) eig (x.A + x.A', x.D); @(x) norm (x.Z); @(x) pinv (x.A(1:2, :))};

endfunction
