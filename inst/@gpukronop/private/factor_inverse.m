## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{inverse}, @var{divisors}] =} factor_inverse (@var{K}, @var{A})
## How to solve with the factor @var{A} of @var{K}: by a product with
## @var{inverse} or, if @var{divisors} is not empty, by dividing by each of those
## in turn.  Their product is @var{A}.
## @end deftypefn

function [inverse, divisors] = factor_inverse (K, A)

  inverse = [];
  divisors = {};
  form = __gpulinalg__ ("factor_form", A);
  if (strcmp (form, "permutation"))
    inverse = A';
  elseif (strcmp (form, "diagonal") && issquare (A) && all (diag (A)))
    inverse = diag (1 ./ full (diag (A)));
  elseif (! issparse (A) || max (size (A)) <= 128)
    inverse = kept (K, A, "inverse", @safe_inverse){1};
    if (isempty (inverse))
      divisors = {full(A)};
    endif
  elseif (issquare (A) && ! (istril (A) || istriu (A)))
    divisors = kept (K, A, "sparse lu", @sparse_lu);
  else
    divisors = {A};
  endif

endfunction

## Multiplying by an inverse leaves a residual that is cond (A) times that of
## substitution.  Those of small factors are merged, up to order 16, and their
## condition numbers multiply.
function note = safe_inverse (A)

  A = full (A);
  order = columns (A);
  least_rcond = eps (underlyingType (A)) ^ (merge (order <= 8, log2 (order) / 4, 1) / 4);
  note = {[]};
  if (issquare (A))
    [inverse, reciprocal] = inv (A);
  elseif (rows (A) > order)
    [Q, R] = qr (A, 0);
    [inverse, reciprocal] = inv (R);
    inverse *= Q';
  else
    return;
  endif
  if (reciprocal >= least_rcond * (1 - 1e-3))
    note = {inverse};
  endif

endfunction

## No device has a sparse direct solver, but the substitutions run there.
function divisors = sparse_lu (A)

  [L, U, P, Q] = lu (gather (A));
  divisors = {P', L, U, Q'};
  if (isgpuarray (A))
    divisors = cellfun (@gpuArray, divisors, "UniformOutput", false);
  endif

endfunction
