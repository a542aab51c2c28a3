## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{X} =} assert_sparse_solve (@var{A}, @var{B}, @var{tol})
## Assert that @code{gpuArray (@var{A}) \ @var{B}} needs no fallback, gives no warning, and
## has a backward error of at most 100 eps in each column.  With @var{tol}, each entry must
## also be Octave's to that relative error.  @var{B} may be a number of random columns.
## @end deftypefn

function X = assert_sparse_solve (A, B = 1, tol = [])

  for id = {"gpulinalg:host-fallback", "Octave:singular-matrix", "Octave:nearly-singular-matrix"}
    warning ("error", id{1}, "local");
  endfor
  if (isscalar (B))
    B = randn (rows (A), B);
  endif
  X = gpuArray (A) \ B;
  assert (isgpuarray (X) && ! issparse (X));
  [X, A, B] = gather (X, A, B);
  largest = @(Y) max (abs (Y), [], 1);
  errors = largest (B - A * X) ./ (norm (A, Inf) * largest (X) + largest (B)) / eps;
  assert (all (isfinite (X(:))) && all (errors <= 100), "a backward error of %g eps", max (errors));
  if (! isempty (tol))
    assert (X, A \ B, -tol);
  endif

endfunction
