## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The page functions, for every_operation.

function calls = pages_calls ()

  calls = {@(x) pagemtimes (cat (3, x.A, x.L), "transpose", cat (4, x.Z, x.A), "none")
           @(x) pagemrdivide (x.Z, cat (3, x.A, x.L))
           @(x) pagefun (@det, cat (3, x.A, x.L))
           @(x) pagefun (@chol, cat (3, x.A, x.L), "lower")
           @(x) blkmm (x.Z, pagefun (@triu, x.A))};

endfunction
