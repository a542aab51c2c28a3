## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Operators and basic functions, for random_chains.

function table = operator_steps (with)

  table = [
    with.spread(@plus, @minus, @times, @(a, b) b - a, @eq, @ne, @and, @or, ...
         @(a, b) real (a) < real (b), @(a, b) max (real (a), real (b)), ...
         @(a, b) a ./ (abs (b) + 1))
    with.inner(@mtimes, @(a, b) b.' * a.', @(a, b) tril (a) * triu (b), ...
         @(a, b) [a; b'])
    with.outer(@(a, b) a' * b, @(a, b) [a, b], @(a, b) unit_lower (a) \ b, ...
         @(a, b) b' / unit_lower (a)')
    with.small(@kronecker, @(a, b) kronecker (b', a))
    with.same(@(a, b) a(b != 0), @isequal, @dot, @assign_where, @assign_row)
    with.scalar(@(a, b) a * b, @(a, ~) a', @(a, ~) a.', @(a, ~) -a, @(a, ~) ! a, ...
         @(a, ~) conj (a), @(a, ~) real (a), @(a, ~) imag (a), @(a, ~) abs (a), ...
         @(a, ~) sqrt (real (a)), @(a, ~) a .^ 2, @(a, ~) a .* conj (a), ...
         @(a, ~) full (a), @(a, ~) sparse (a), @(a, ~) single (a), ...
         @(a, ~) double (a), @(a, ~) tril (a), @(a, ~) triu (a, 1), ...
         @(a, ~) diag (a), @(a, ~) trace (a), @(a, ~) nnz (a), @(a, ~) a(:), ...
         @(a, ~) a * a', @(a, ~) prod (sign (real (a))), @first_two, ...
         @(a, ~) sum (a), @(a, ~) sum (a, 2), @(a, ~) sumsq (a), ...
         @(a, ~) mean (a, 2), @(a, ~) any (a), @(a, ~) all (a, 2), ...
         @(a, ~) min (real (a)), @(a, ~) norm (a, "fro"), @(a, ~) isreal (a), ...
         @(a, ~) reshape (a, columns (a), rows (a)), @(a, ~) repmat (a, 2, 1), ...
         @(a, ~) a(randperm (rows (a)), :), @(a, ~) a(:, randperm (columns (a))), ...
         @(a, ~) a(randperm (rows (a)), randperm (columns (a))), ...
         @(a, ~) a(1:2:end, 2:end), @(a, ~) a(ceil (end * rand (2, 3))))];

endfunction

## Octave refuses integers with a sparse matrix, and gpukron takes them for doubles.
function K = kronecker (a, b)
  if (! isgpuarray (a) && ! isgpuarray (b) && (issparse (a) || issparse (b)))
    [a, b] = deal (double (a), double (b));
  endif
  K = kron (a, b);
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

## Asked for more than a sparse matrix has, Octave pads the answer with zeros.
function k = first_two (a, ~)
  k = find (a, merge (issparse (a) && gather (nnz (a)) == 1, 1, 2));
endfunction
