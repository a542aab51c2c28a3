## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {} assert_same (@var{observed}, @var{expected})
## @deftypefnx {} {} assert_same (@var{observed}, @var{expected}, @var{tol})
## Assert that @var{observed}, once gathered, is Octave's @var{expected} in
## class, @code{typeinfo}, size, stored entries and values.
##
## @var{tol} is relative to the largest finite modulus in @var{expected}.  With
## it, entries that small may also be missing from a sparse pattern.
## @end deftypefn

function assert_same (observed, expected, tol = 0)

  observed = gather (observed);
  if (isnumeric (expected) && ! isempty (strfind (typeinfo (expected), "range")))
    expected = [expected];
  endif
  if (! strcmp (stored_type (observed), stored_type (expected)))
    error ("assert_same: observed a %s, expected a %s",
           typeinfo (observed), typeinfo (expected));
  elseif (! size_equal (observed, expected))
    error ("assert_same: observed size %s, expected %s",
           mat2str (size (observed)), mat2str (size (expected)));
  endif

  if (issparse (expected))
    [observed, expected] = stored_values (observed, expected, tol);
  endif
  if (all (observed(:) == expected(:)))
    return;
  endif
  observed = full (observed);
  expected = full (expected);
  if (tol == 0 || ! isfloat (expected))
    assert (observed, expected);
  else
    scale = max ([abs(expected(isfinite (expected)))(:); realmin(class (expected))]);
    assert (observed, expected, double (tol * scale));
  endif

endfunction

## Index vectors and [] are matrices that Octave stores in special ways.
function name = stored_type (x)

  name = typeinfo (x);
  if (any (strcmp (name, {"lazy_index", "null_matrix"})))
    name = "matrix";
  endif

endfunction

## "find" reports what is stored, in the order stored.
function [x, y] = stored_values (observed, expected, tol)

  [i, j, x] = find (observed);
  [k, l, y] = find (expected);
  ## Octave itself sometimes stores zeros.
  [k, l, y] = deal (k(y != 0), l(y != 0), y(y != 0));
  if (any (x == 0))
    error ("assert_same: a sparse result stores a zero");
  elseif (any (diff (j) == 0 & diff (i) <= 0))
    error ("assert_same: a sparse result has unsorted indices");
  endif
  if (! (isequal (i(:), k(:)) && isequal (j(:), l(:))))
    if (tol == 0)
      error ("assert_same: the sparsity patterns differ");
    endif
    either = (observed != 0 | expected != 0);
    x = observed(either);
    y = expected(either);
  endif
  x = x(:);
  y = y(:);

endfunction
