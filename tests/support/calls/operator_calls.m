## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Operators and basic functions, for every_operation.

function calls = operator_calls ()

  calls = {
    @(x) x.Z'; @(x) x.S'; @(x) kron (x.S', x.S); @(x) kron (x.P, x.P)
    @(x) x.A * x.Z; @(x) x.v' * x.L; @(x) x.L' \ x.v; @(x) chol (x.A' * x.A)
    @(x) (x.L * x.L') \ x.v; @(x) x.A \ x.v; @(x) triu (x.Z, 1)
    @(x) x.P * x.S; @(x) x.A * x.P; @(x) x.D * x.A; @(x) x.S(x.p, :)
    @(x) x.S * x.v; @(x) x.S' * x.Z; @(x) x.S * x.S; @(x) x.T \ x.A
    @(x) x.S + 2i * x.S'; @(x) full (x.S); @(x) sparse (x.A); @(x) diag (x.S)
    @(x) x.A .* x.v - 1; @(x) sqrt (-x.A); @(x) x.Z .* conj (x.Z) > 900
    @(x) sum (x.Z, 2); @(x) max (x.A); @(x) norm (x.Z, "fro"); @(x) single (x.Z)
    @(x) x.A(x.p, 2:3); @(x) x.A(x.A > 30); @(x) [x.A, x.v; x.p, 1]
    @(x) subsasgn (x.A, substruct ("()", {x.p, 2}), x.v); @(x) diag (x.v)
    @(x) isequal (x.A, x.L); @(x) x.Z' * x.Z; @(x) x.S * x.S'; @(x) prod (x.A); @(x) x.A ^ 3
    @(x) find (x.A > 30, 2); @(x) spdiags (x.A, -2:3, 6, 6); @(x) ones (2, "like", x.A)
    @(x) cumprod (x.v); @(x) psi (x.v)};

endfunction
