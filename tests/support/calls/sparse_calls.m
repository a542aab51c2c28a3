## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Indexing, building and factoring sparse matrices, for every_operation.

function calls = sparse_calls ()

  calls = {
    @(x) x.S(x.p(1:4), x.p(2:5)); @(x) x.S([2, 2, 1], [5, 1, 5]); @(x) x.S(x.S > 9); @(x) x.S(:)
    @(x) subsasgn (x.S, substruct ("()", {[7, 2], ":"}), x.A(1:2, :))
    @(x) subsasgn (x.S, substruct ("()", {x.p}), x.v)
    @(x) sparse ([x.p, x.p], 2, [x.v; x.v]); @(x) nonzeros (x.S'); @(x) spdiags (x.S)
    @(x) [x.S, x.A; x.T, x.S']; @(x) blkdiag (x.A, x.v); @(x) x.v ./ diag (x.S)
    @(x) x.S > x.T; @(x) max (x.S, [], 2); @(x) ichol (x.T + 999 * x.D); @(x) ilu (x.T)};

endfunction
