## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Decompositions and general solves, for every_operation.

function calls = solver_calls ()

  calls = {
    @(x) x.v' / x.Z; @(x) x.A(:, 1:2) \ x.v; @(x) inv (x.A); @(x) det (x.L); @(x) norm (x.Z)
    @(x) in_library (@lu, x.Z); @(x) in_library (@eig, x.A + x.A', x.D)
    @(x) in_library (@mldivide, x.A(:, [1, 2, 1])', x.v(1:3))};

endfunction

function y = in_library (f, varargin)
  restore = small_on_host ("0");
  y = f (varargin{:});
endfunction
