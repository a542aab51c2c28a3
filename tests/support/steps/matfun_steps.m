## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Functions of matrices, for random_chains.

function table = matfun_steps (with)

  table = [
    with.scalar(@(a, ~) expm (full (a * a' != 0) / 64))
    with.outer(@(a, b) sylvester (tril (full (a * a' != 0)) / 64, 2 * eye (columns (b)), b))];

endfunction
