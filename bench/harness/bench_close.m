## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} bench_close (@var{X}, @var{Y})
## Whether @var{X} has the size of @var{Y}, and its values to a relative 1e-9 in
## the Frobenius norm (1e-3 in single).  Either may be a gpuArray; both are
## gathered, so compare a large product through a probe vector.
## @end deftypefn

function tf = bench_close (X, Y)

  [X, Y] = gather (X, Y);
  tolerance = merge (isa (X, "single") || isa (Y, "single"), 1e-3, 1e-9);
  tf = size_equal (X, Y) && (! nnz (X != Y)
                             || frobenius (X - Y) <= tolerance * frobenius (Y));

endfunction

## Several times faster than norm (A, "fro"), which guards against overflow.
function r = frobenius (A)

  r = sqrt (full (sum (sumsq (A))));

endfunction
