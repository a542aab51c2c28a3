## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_formed (@var{observed}, @var{expected}, @var{K})
## Assert that a result of the Kronecker operator @var{K} is a gpuArray if @var{K}
## is one, has its precision, and is @var{expected} to within rounding.  An operator is formed
## first.
## @end deftypefn

function assert_formed (observed, expected, K)

  assert ({isgpuarray(observed), underlyingType(observed), size(observed)},
          {isgpuarray(K), underlyingType(K), size(expected)});
  difference = double (gather (full (observed))) - expected;
  assert (norm (difference, "fro") <= 500 * eps (underlyingType (K)) * max (norm (expected, "fro"), 1),
          "wrong result with %s", disp (K));

endfunction
