## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{groups} =} bench_groups ()
## The groups of rows in their order, each beside its heading in the report.
## @end deftypefn

function groups = bench_groups ()

  groups = {"device", "Device to device";
            "host",   "Host to host";
            "cpu",    "CPU back end, on two threads";
            "script", "Whole scripts";
            "growth", "At ten times the size";
            "shapes", "Products, solves and Cholesky factors of every shape";
            "sweep",  "Where the GPU starts to pay"};

endfunction
