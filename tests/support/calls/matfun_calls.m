## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Functions of matrices, for every_operation.

function calls = matfun_calls ()

  calls = {@(x) expm (x.A / 256); @(x) sylvester (x.A, x.L, x.Z)};

endfunction
