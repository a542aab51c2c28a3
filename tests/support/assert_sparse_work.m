## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_sparse_work (@var{A})
## Assert that indexing, assignment, taking apart, joining and reducing the
## sparse matrix @var{A} give Octave's answers, with no fallback.
## @end deftypefn

function assert_sparse_work (A)

  [m, n] = size (A);
  [repeated, shuffled, mask] = deal (randi (m, 1, m), randperm (n, ceil (n / 2)), rand (m, 1) < 0.7);
  for f = {@(A) A(mask, 2:2:end), @(A) A(repeated, shuffled), @(A) A(:)(1:3:end), ...
           @(A) subsasgn (A, substruct ("()", {mask, shuffled}), A(mask, 1:numel (shuffled))), ...
           @(A) subsasgn (A, substruct ("()", {real(A) > 0}), 0), @from_entries, ...
           @(A) [A, A(:,shuffled); A(mask,:), A(mask,shuffled)], @(A) reshape (A, n, m), ...
           @(A) max (A), @(A) min (A, [], 2), @(A) any (A, 2)}
    assert_every_form (f{1}, 0, A);
  endfor

endfunction

## Each entry twice, the second time in reverse order.
function B = from_entries (A)

  [i, j, v] = find (A);
  B = sparse ([i; flipud(i)], [j; flipud(j)], [v; flipud(v)], rows (A), columns (A));

endfunction
