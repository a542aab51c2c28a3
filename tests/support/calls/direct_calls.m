## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sparse direct solves by each method, for every_operation.

function calls = direct_calls ()

  calls = {
    @(x) sparse (x.Z) \ x.v; @(x) x.v' / sparse (x.A + x.A'); @(x) tril (triu (x.S, -1), 2) \ x.Z
    @(x) chol (sparse (x.A)) \ x.v; @(x) det (sparse (x.A)) / 1e14};

endfunction
