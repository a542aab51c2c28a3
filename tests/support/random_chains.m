## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{steps} =} random_chains (@var{seeds})
## For each seed, apply a chain of random operations to random operands of
## every kind, in plain Octave and on gpuArrays, and assert that the two agree.
## Return the number of steps that gave a value, not an error.
##
## Operands hold small integers, so that comparisons and sparsity patterns do
## not depend on rounding.
## @end deftypefn

function compared = random_chains (seeds)

  guard = silence_warnings ();
  operations = operation_table ();
  compared = 0;
  for seed = seeds
    rand ("state", seed);
    compared += run_chain (seed, operations);
  endfor

endfunction

## A function of the chain's value a and a new operand b, and the size of b.
function table = operation_table ()

  same = @(m, n) [m, n];
  spread = @(m, n) merge (rand (1, 2) < 0.7, [m, n], 1);
  inner = @(m, n) [n, extent()];
  outer = @(m, n) [m, extent()];
  small = @(m, n) floor (4 * rand (1, 2));
  unused = @(m, n) [1, 1];
  table = [
    with(spread, @plus, @minus, @times, @(a, b) b - a, @eq, @ne, @and, @or, ...
         @(a, b) real (a) < real (b), @(a, b) max (real (a), real (b)), ...
         @(a, b) a ./ (abs (b) + 1))
    with(inner, @mtimes, @(a, b) b.' * a.', @(a, b) tril (a) * triu (b), ...
         @(a, b) [a; b'])
    with(outer, @(a, b) a' * b, @(a, b) [a, b], @(a, b) unit_lower (a) \ b, ...
         @(a, b) b' / unit_lower (a)')
    with(small, @kron, @(a, b) kron (b', a))
    with(same, @(a, b) a(b != 0), @isequal, @dot, @assign_where, @assign_row)
    with(unused, @(a, b) a * b, @(a, ~) a', @(a, ~) a.', @(a, ~) -a, @(a, ~) ! a, ...
         @(a, ~) conj (a), @(a, ~) real (a), @(a, ~) imag (a), @(a, ~) abs (a), ...
         @(a, ~) sqrt (real (a)), @(a, ~) a .^ 2, @(a, ~) a .* conj (a), ...
         @(a, ~) full (a), @(a, ~) sparse (a), @(a, ~) single (a), ...
         @(a, ~) double (a), @(a, ~) tril (a), @(a, ~) triu (a, 1), ...
         @(a, ~) diag (a), @(a, ~) trace (a), @(a, ~) nnz (a), @(a, ~) a(:), ...
         @(a, ~) a * a', @(a, ~) prod (sign (real (a))), @(a, ~) find (a, 2), ...
         @(a, ~) sum (a), @(a, ~) sum (a, 2), @(a, ~) sumsq (a), ...
         @(a, ~) mean (a, 2), @(a, ~) any (a), @(a, ~) all (a, 2), ...
         @(a, ~) min (real (a)), @(a, ~) norm (a, "fro"), @(a, ~) isreal (a), ...
         @(a, ~) reshape (a, columns (a), rows (a)), @(a, ~) repmat (a, 2, 1), ...
         @(a, ~) a(randperm (rows (a)), :), @(a, ~) a(:, randperm (columns (a))), ...
         @(a, ~) a(randperm (rows (a)), randperm (columns (a))), ...
         @(a, ~) a(1:2:end, 2:end), @(a, ~) a(ceil (end * rand (2, 3))))];

endfunction

function rows = with (size_of_b, varargin)
  rows = [varargin(:), repmat({size_of_b}, numel (varargin), 1)];
endfunction

## A well-conditioned triangle of a's kind.
function L = unit_lower (a)
  L = tril (a * a' != 0, -1) / 64 + eye (rows (a));
endfunction

function a = assign_where (a, b)
  a(b != 0) = 3;
endfunction

function a = assign_row (a, b)
  a(end, :) = b(1, :);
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
  switch (ceil (10 * rand ()))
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

function compared = run_chain (seed, operations)

  A = random_operand (extent (), extent ());
  G = uploaded (A);
  history = {G, A};
  compared = 0;
  for step = 1:5
    [f, size_of_b] = operations{ceil (rows (operations) * rand ()), :};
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
        assert_same (observed, expected, 100 * eps (class (expected(1:0) + 0)));
        compared++;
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
