## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The page functions, for random_chains.  A host operand takes Octave's loop.

function table = pages_steps (with)

  table = [
    with.inner(@(a, b) sum (each (@mtimes, two_pages (a), full (b) * 1), 3))
    with.outer(@(a, b) sum (each (@mldivide, dominant (a), two_pages (b)), 3))
    with.scalar(@(a, ~) sum (each (@chol, two_pages (dominant (a))), 3))];

endfunction

function Y = each (f, varargin)
  if (any (cellfun (@isgpuarray, varargin)))
    Y = pagefun (f, varargin{:});
  else  # the page functions take integers for doubles
    integers = cellfun (@isinteger, varargin);
    varargin(integers) = cellfun (@double, varargin(integers), "UniformOutput", false);
    Y = __gpu_pagefun__ (f, varargin{:});
  endif
endfunction

function A = two_pages (a)
  A = full (a) .* cat (3, 1, 2);
endfunction

function A = dominant (a)
  A = full (a * a' != 0) / 4096 + full (eye (rows (a)));
endfunction
