## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_entrywise_bounds (@var{family}, @var{n}, @var{type})
## Check products, triangular solves and Cholesky factors of a @var{family} of
## @code{hard_matrices}.  Each entry's error must be within the bound of plain
## floating-point sums, and a second run must give the same bits.
## @end deftypefn

function assert_entrywise_bounds (family, n, type)

  guard = silence_warnings ();
  warning ("error", "gpulinalg:host-fallback", "local");
  list = hard_matrices (family, n, type);
  for k = 1:rows (list)
    [name, A] = list{k,:};
    B = random_of_type (rows (A), rows (A), type);
    graded = B .* 10 .^ (12 * rand (rows (A), 1) - 6);
    for X = {B, graded, A.'}
      check (name, A, X{1}, twice (@mtimes, A, X{1}));
    endfor
    if (strcmp (family, "triangular") && all (diag (A)))
      check (name, A, twice (@gputrsm, A, graded), graded);
    elseif (strcmp (family, "hermitian") && nthargout (2, @chol, gpuArray (A)) == 0)
      R = twice (@chol, A);
      check (name, R', R, A);
    endif
  endfor

endfunction

function result = twice (f, varargin)
  run = @() gather (f (cellfun (@gpuArray, varargin, "UniformOutput", false){:}));
  result = run ();
  assert (isequaln (result, run ()));
endfunction

## Whether C is A * B, where that is far from overflow.
function check (name, A, B, C)
  sizes = abs (A) * abs (B);
  bound = 8 * sqrt (rows (B)) * eps * sizes + rows (B) * realmin * (1 + max (abs (A), [], 2));
  is_judged = sizes < realmax / 4;
  assert (all (abs (C - A * B)(is_judged) <= bound(is_judged)), "%s: an entry is wrong", name);
endfunction
