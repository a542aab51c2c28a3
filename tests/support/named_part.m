## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{T}, @var{poisoned}] =} named_part (@var{A}, @var{shape})
## The part @var{T} of @var{A} that a shape word names, and @var{A} with NaN in
## every entry that must then not matter.
## @end deftypefn

function [T, poisoned] = named_part (A, shape)

  unit = strncmp (shape, "unit", 4);
  counts = true (size (A));
  if (endsWith (shape, "lower"))
    counts = tril (counts, -unit);
  elseif (endsWith (shape, "upper"))
    counts = triu (counts, +unit);
  endif
  T = A .* counts + unit * eye (size (A));
  poisoned = A;
  poisoned(! counts) = NaN;

endfunction
