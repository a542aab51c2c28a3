## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The array functions, for every_operation.

function calls = array_calls ()

  calls = {
    @(x) permute (reshape (x.Z, 3, 4, 3), [3, 1, 2]); @(x) fftshift (x.A); @(x) toeplitz (x.v)
    @(x) repelem (x.v, 2); @(x) linspace (x.v, 9, 4); @(x) sub2ind ([6, 6], x.p, x.p)
    @(x) cumsum (x.Z, 2); @(x) diff (x.A, 2); @(x) std (x.A); @(x) norm (x.v, 3)
    @(x) sort (x.Z, 2); @(x) median (x.A); @(x) sortrows (x.A(:,1:2)); @(x) lookup (x.v, x.A)
    @(x) histc (x.p, 1:2:7); @(x) accumarray (x.p', x.v, [], @max); @(x) unique (x.p)
    @(x) atan2 (x.A, x.v); @(x) merge (x.A > 9, x.A, 0); @(x) conv2 (x.A, x.v); @(x) polyval (x.v, x.v)
    @(x) subsasgn (x.A, substruct ("()", {7, ":"}), x.p); @(x) without_column (x.A); @(x) istril (x.L)};

endfunction

function A = without_column (A)
  A(:,2) = [];
endfunction
