## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Kronecker operators, for every_operation.

function calls = kronop_calls ()

  calls = {@(x) gpukronop (x.A, x.Z) * kron (x.L, x.A(:,1))
           @(x) gpukronsum (x.A, x.L) * kron (x.Z(:,1), x.A(:,1))
           @(x) gpukronop (x.A, x.L) \ kron (x.Z(:,1), x.A(:,1))
           @(x) gpukronsum (x.A + x.A', x.L + x.L') \ kron (x.Z(:,1), x.A(:,1))
           @(x) (gpukronop (x.A, x.L) + gpukronop (x.L * x.L', x.A)) \ kron (x.A(:,1), x.A(:,1))};

endfunction
