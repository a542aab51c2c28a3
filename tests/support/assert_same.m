## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {} assert_same (@var{observed}, @var{expected})
## @deftypefnx {} {} assert_same (@var{observed}, @var{expected}, @var{tol}, @var{option}, @dots{})
## Assert that @var{observed}, once gathered, is Octave's @var{expected} in
## class, kind, realness, size, stored entries and values.  Cells and structs are
## compared part by part.
##
## @var{tol} is relative to the largest finite modulus in each array, and entries
## that small may be missing from a sparse pattern.  Of two tolerances, the
## second is for single precision.  One above a half is refused.
## Inf, NaN, integers, and the indices of @code{find} and @code{sort} are exact.
##
## @table @asis
## @item @qcode{"ulps"}
## @var{tol} is the error allowed in each entry, in units of its own @code{eps}.
##
## @item @qcode{"floor"}
## @var{tol} is relative to 1 if all moduli are smaller, as where terms cancel.
##
## @item @qcode{"gpuArray"}
## Each numeric or logical array in @var{observed} must be a gpuArray.
## @end table
## @end deftypefn

function assert_same (observed, expected, tol = 0, varargin)

  rule = struct ("tol", tol, "ulps", false, "floor", false, "gpuArray", false);
  for option = varargin
    if (! isfield (rule, option{1}))
      error ("assert_same: unknown option");
    endif
    rule.(option{1}) = true;
  endfor
  compare (observed, expected, rule, "");

endfunction

## WHERE is the path to a part of a cell or struct.
function compare (observed, expected, rule, where)

  if (isgpuarray (expected))
    differ (where, "the expected value is a gpuArray, not Octave's");
  elseif (rule.gpuArray && (isnumeric (expected) || islogical (expected)) && ! isgpuarray (observed))
    differ (where, "the result is not a gpuArray");
  endif
  tol = tolerance (expected, rule);
  [observed, observed_type] = plainly_stored (gather (observed));
  [expected, expected_type] = plainly_stored (expected);
  if (! strcmp (observed_type, expected_type))
    differ (where, "observed a %s, expected a %s", observed_type, expected_type);
  elseif (! size_equal (observed, expected))
    differ (where, "observed size %s, expected %s", mat2str (size (observed)),
            mat2str (size (expected)));
  endif

  if (issparse (expected))
    [x, y, positions] = stored_values (observed, expected, tol, where);
    compare_values (x, y, tol, rule, where, positions);
  elseif (isnumeric (expected) || islogical (expected) || ischar (expected))
    compare_values (observed(:), expected(:), tol, rule, where, 1:numel (expected));
  elseif (iscell (expected))
    for k = 1:numel (expected)
      compare (observed{k}, expected{k}, rule, sprintf ("%s{%d}", where, k));
    endfor
  elseif (isstruct (expected))
    if (! isempty (setxor (fieldnames (observed), fieldnames (expected))))
      differ (where, "the fields differ");
    endif
    for k = 1:numel (expected)
      for [value, name] = expected(k)
        compare (observed(k).(name), value, rule, sprintf ("%s(%d).%s", where, k, name));
      endfor
    endfor
  elseif (is_function_handle (expected))
    compare (func2str (observed), func2str (expected), rule, where);
  elseif (! isequal (observed, expected))
    differ (where, "the objects differ");
  endif

endfunction

function differ (where, template, varargin)
  error (["assert_same: %s", template], merge (isempty (where), "", ["in ", where, ", "]),
         varargin{:});
endfunction

function tol = tolerance (expected, rule)

  tol = 0;
  if (isfloat (expected) && ! strcmp (typeinfo (expected), "lazy_index"))
    tol = double (rule.tol(merge (isa (expected, "single"), end, 1)));
    if (! (tol >= 0 && tol * merge (rule.ulps, eps (class (expected)), 1) <= 0.5))
      error ("assert_same: a tolerance of %g checks nothing", tol);
    endif
  endif

endfunction

## Ranges, index vectors, [] and quotes are ways to store an array, not kinds.
function [x, type] = plainly_stored (x)

  type = typeinfo (x);
  if (ischar (x))
    type = "string";
  elseif (any (strcmp (type, {"range", "double_range", "lazy_index", "null_matrix"})))
    x = [x];
    type = typeinfo (x);
  endif

endfunction

## The entries that either matrix stores.  "find" lists them in the order stored.
function [x, y, positions] = stored_values (observed, expected, tol, where)

  [i, j, x] = find (observed);
  [k, l, y] = find (expected);
  ## Octave itself sometimes stores zeros.
  [k, l, y] = deal (k(y != 0), l(y != 0), y(y != 0));
  if (any (x == 0))
    differ (where, "a sparse result stores a zero");
  elseif (any (diff (j) == 0 & diff (i) <= 0))
    differ (where, "a sparse result has unsorted indices");
  endif
  if (! (isequal (i(:), k(:)) && isequal (j(:), l(:))))
    if (tol == 0)
      differ (where, "the sparsity patterns differ");
    endif
    either = (observed != 0 | expected != 0);
    [i, j] = find (either);
    x = full (observed(either));
    y = full (expected(either));
  endif
  x = x(:);
  y = y(:);
  positions = i + rows (expected) * (j - 1);

endfunction

function compare_values (x, y, tol, rule, where, positions)

  right = (x == y);
  if (all (right))
    return;
  elseif (isfloat (y))
    ## Part by part, since one part may be finite and the other not.
    X = [real(x), imag(x)];
    Y = [real(y), imag(y)];
    errors = abs (double (X) - double (Y));
    errors(X == Y | (isnan (X) & isnan (Y) & isna (X) == isna (Y))) = 0;
    Y(! isfinite (Y)) = 0;
    if (rule.ulps)
      right = all (errors <= tol * double (max (eps (Y), [], 2)), 2);
    else
      Y = tol * double (Y);  # before the modulus, which could overflow
      least = merge (rule.floor, 1, double (realmin (class (y))));
      allowed = max ([hypot(Y(:,1), Y(:,2)); tol * least]);
      right = (hypot (errors(:,1), errors(:,2)) <= allowed);
    endif
  endif
  k = find (! right, 1);
  if (k)
    differ (where, "entry %d is %s, expected %s", positions(k), num2str (x(k), 17),
            num2str (y(k), 17));
  endif

endfunction
