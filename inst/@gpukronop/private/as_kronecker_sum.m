## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{parts}, @var{scales}, @var{shift}] =} as_kronecker_sum (@var{K})
## A square operator that is not empty, as @code{@var{shift} * I} plus the Kronecker
## sum of the matrices @code{@var{scales}(k) * @var{parts}@{k@}}.  An identity among
## them has the scale 0.  @var{parts} is @code{@{@}} if @var{K} is no such sum.
## @end deftypefn

function [parts, scales, shift] = as_kronecker_sum (K)

  [parts, scales, shift] = deal ({}, [], 0);
  [is_done, terms] = __gpulinalg__ ("kron_by_modes", "expm", K);
  if (is_done)
    table = vertcat (terms{2}{:});  # a row for each term
    acts = ! is_identity (table);
    if (all (sum (acts, 2) <= 1) && has_square_factors (table(1,:)))
      [~, term] = max (acts, [], 1);
      parts = table(sub2ind (size (table), term, 1:columns (table)));
      [scales, shift] = deal (terms{1} * acts, terms{1} * ! any (acts, 2));
    endif
  endif

endfunction
