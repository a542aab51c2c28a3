## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{inverses}, @var{divisors}] =} factor_inverses (@var{K}, @var{product})
## How to solve with each factor in a term of @var{K}: by a product with its
## inverse or, if its cell of divisors is not empty, by dividing by each of those
## in turn.  Their product is the factor.
## @end deftypefn

function [inverses, divisors] = factor_inverses (K, product)

  inverses = product;
  divisors = cell (size (product));
  sizes = factor_sizes (product);
  is_full = ((__gpulinalg__ ("are_general", product) | sizes(1,:) != sizes(2,:))
             & (! cellfun (@issparse, product) | max (sizes) <= 128));
  notes = __gpulinalg__ ("kept", K.host_cache, product(is_full), "inverse", @safe_inverses);
  inverses(is_full) = [cell(1, 0), notes{:}];
  for k = find (is_full & cellfun ("isempty", inverses))
    divisors{k} = {full(product{k})};
  endfor

  for k = find (! (is_full | is_identity (product)))
    A = product{k};
    form = __gpulinalg__ ("factor_form", A);
    if (strcmp (form, "permutation"))
      inverses{k} = A';
    elseif (strcmp (form, "diagonal") && issquare (A))
      inverses{k} = inverse_of_diagonal (full (diag (A)));
    elseif (issquare (A) && ! (istril (A) || istriu (A)))
      divisors{k} = kept (K, A, "sparse lu", @sparse_lu);
    else
      divisors{k} = {A};
    endif
  endfor

endfunction

## A zero gets the solution of least norm, as in a full matrix.
function D = inverse_of_diagonal (d)

  if (! all (d))
    warning ("Octave:singular-matrix", "matrix singular to machine precision");
    d(d == 0) = Inf;
  endif
  D = diag (1 ./ d);

endfunction

## Multiplying by an inverse leaves a residual that is cond (A) times that of
## substitution.  Those of small factors are merged, up to order 16, and their
## condition numbers multiply.
function tf = is_safe (reciprocal, order)

  reciprocal = __gpulinalg__ ("gather", reciprocal);
  tf = (reciprocal >= 0.999 * eps (class (reciprocal)) ^ min (log2 (order) / 16, 1 / 4));

endfunction

function notes = safe_inverses (factors)

  if (isempty (A = as_pages (factors)) || isempty (X = page_inverses (A)))
    notes = cellfun (@safe_inverse, factors, "UniformOutput", false);
    return;
  endif
  notes = cell (size (factors));
  notes(:) = {{[]}};
  for k = find (is_safe (1 ./ (max (sum (abs (A))) .* max (sum (abs (X)))), rows (A))(:)')
    notes{k} = {X(:,:,k)};
  endfor

endfunction

## The result is [] if one at a time is faster, as for the LU of a few large pages.
function X = page_inverses (A)

  warning ("off", "Octave:singular-matrix", "local");
  warning ("off", "Octave:nearly-singular-matrix", "local");
  X = [];
  if (rows (A) <= 52 || (rows (A) <= 80 && isreal (A)))
    X = __gpulinalg__ ("pageinv", A);
  elseif (isequal (A, __gpulinalg__ ("pagectranspose", A)))
    [R, failures] = __gpulinalg__ ("pagefun", "chol", A);
    if (! any (failures))
      Y = __gpulinalg__ ("pageinv", R);
      X = __gpulinalg__ ("pagemtimes", Y, "none", Y, "ctranspose");
    endif
  endif

endfunction

function note = safe_inverse (A)

  [m, n] = size (A);
  note = {[]};
  if (m == n)
    [inverse, reciprocal] = inv (full (A));
  elseif (m > n)
    [Q, R] = qr (full (A), 0);
    [inverse, reciprocal] = inv (R);
    inverse *= Q';
  else
    return;
  endif
  if (is_safe (reciprocal, n))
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
