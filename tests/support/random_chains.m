## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} random_chains (@var{seeds})
## For each seed, apply a chain of random operations to random operands of
## every kind, in plain Octave and on gpuArrays, and assert that the two agree.
##
## A step on which both raise an error compares no values.  So further chains
## begin with each operation that has not yet given a value, until it does.
##
## Operands hold small integers, so that comparisons and sparsity patterns do
## not depend on rounding.
## @end deftypefn

function random_chains (seeds)

  guard = silence_warnings ();
  operations = operation_table ();
  compared = false (rows (operations), 1);
  for seed = seeds
    compared(run_chain (seed, operations, [])) = true;
  endfor

  for k = 1:rows (operations)
    for seed = 1000 * k + (1:500)
      if (compared(k))
        break;
      endif
      compared(run_chain (seed, operations, k)) = true;
    endfor
    if (! compared(k))
      error ("random_chains: %s never gives a value", func2str (operations{k, 1}));
    endif
  endfor

endfunction

## A function of the chain's value a and a new operand b, and the size of b.
## Each file in the folder "steps" lists some with with.SIZE (f, ...).
function table = operation_table ()

  with.same = sized (@(m, n) [m, n]);
  with.spread = sized (@(m, n) merge (rand (1, 2) < 0.7, [m, n], 1));
  with.inner = sized (@(m, n) [n, extent()]);
  with.outer = sized (@(m, n) [m, extent()]);
  with.small = sized (@(m, n) floor (4 * rand (1, 2)));
  with.scalar = sized (@(m, n) [1, 1]);
  table = rows_from ("steps", with);

endfunction

function list = sized (size_of_b)
  list = @(varargin) [varargin(:), repmat({size_of_b}, numel (varargin), 1)];
endfunction

function n = extent ()
  sizes = [0, 1, 1, 2, 2, 3, 3, 4, 5, 7, 8, 17, 33];
  n = sizes(ceil (numel (sizes) * rand ()));
endfunction

function X = random_operand (m, n)

  X = round (6 * rand (m, n) - 3);
  if (rand () < 0.3)
    X += 1i * round (4 * rand (m, n) - 2);
  endif
  switch (ceil (11 * rand ()))
    case {1, 2}
      X = sparse (X .* (rand (m, n) < 0.4));
    case 3
      X = single (X);
    case 4
      X = (real (X) > 0);
    case 5
      X = tril (X);
    case 6
      if (m == n && n > 1)
        X = diag (diag (X));
      endif
    case 7
      if (m == n && n > 1)
        X = eye (n)(:, randperm (n));
      endif
    case 8
      X = cast (real (X), {"int8", "uint16", "int32", "uint64"}{ceil(4 * rand ())});
  endswitch

endfunction

## As it is, or as a transposed view.
function G = uploaded (X)
  if (rand () < 0.7)
    G = gpuArray (X);
  else
    G = gpuArray (X')';
  endif
endfunction

function [value, failure] = attempt (f, a, b, state)
  rand ("state", state);
  value = [];
  failure = "";
  try
    value = f (a, b);
  catch caught
    failure = caught.message;
  end_try_catch
endfunction

## Returns the rows of OPERATIONS that gave a value.  FIRST is the row of the
## first step, or [] for a random one.
function compared = run_chain (seed, operations, first)

  rand ("state", seed);
  A = random_operand (extent (), extent ());
  G = uploaded (A);
  history = {G, A};
  compared = [];
  for step = 1:5
    k = ceil (rows (operations) * rand ());
    if (step == 1 && ! isempty (first))
      k = first;
    endif
    [f, size_of_b] = operations{k, :};
    dims = size_of_b (rows (A), columns (A));
    B = operand = random_operand (dims(1), dims(2));
    if (rand () < 0.6)
      operand = uploaded (B);
    endif
    [expected, refusal] = attempt (f, A, B, [seed, step]);
    [observed, failure] = attempt (f, G, operand, [seed, step]);
    rand ("state", [seed, -step]);
    try
      if (isempty (refusal) != isempty (failure))
        error ("Octave says '%s', gpulinalg '%s'", refusal, failure);
      elseif (isempty (refusal))
        assert_same (observed, expected, 100 * [eps, eps("single")]);
        compared(end+1) = k;
      endif
    catch caught
      error ("seed %d, step %d: %s of a %s %s and a %s %s: %s", seed, step, func2str (f),
             mat2str (size (A)), typeinfo (A), mat2str (dims), typeinfo (B), caught.message);
    end_try_catch
    if (isempty (refusal) && isgpuarray (observed) && is_small_and_exact (expected, observed))
      A = expected;
      G = observed;
      history(end+1, :) = {G, A};
    endif
  endfor
  cellfun (@assert_same, history(:, 1), history(:, 2));

endfunction

function tf = is_small_and_exact (X, G)
  tf = (numel (X) < 2000 && ismatrix (X) && all (X(:) == round (X(:)))
        && all (abs (X(:)) < 300) && all (X(:) == gather (G)(:)));
endfunction
