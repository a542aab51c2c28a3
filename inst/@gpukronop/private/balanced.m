## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{scales}, @var{factors}] =} balanced (@var{pieces}, @var{factors}, @var{is_single})
## Move powers of two between the scale and the factors of each term in which large
## and small ones cancel, so that no partial product overflows or underflows unless
## the whole does.  The scale of term t is @code{prod (@var{pieces}(:,t))}, in double.
## @end deftypefn

function [scales, factors] = balanced (pieces, factors, is_single)

  for t = find (__gpulinalg__ ("unbalanced_terms", abs (pieces), factors, is_single))
    acting = ! is_identity (factors{t});
    parts = rescaled ([num2cell(pieces(:,t).'), factors{t}(acting)]);
    pieces(:,t) = [parts{1:rows(pieces)}];
    factors{t}(acting) = parts(rows (pieces)+1:end);
  endfor
  scales = prod (pieces, 1);
  if (is_single)
    scales = single (scales);
  endif

endfunction

## The most graded parts move last, since their small entries could underflow.
function parts = rescaled (parts)

  [largest, smallest] = cellfun (@exponent_range, parts);
  [~, order] = sort (largest - smallest);
  moves(order) = cancelling (largest(order));
  for k = find (moves)
    half = fix (moves(k) / 2);  # since 2^moves(k) may be out of range
    parts{k} = parts{k} * 2^half * 2^(moves(k) - half);
  endfor

endfunction

function [largest, smallest] = exponent_range (A)

  moduli = abs (nonzeros (sparse_or_full (A)));
  moduli = moduli(isfinite (moduli));
  [largest, smallest] = deal (0);
  if (! isempty (moduli))
    largest = fix (log2 (double (gather (max (moduli)))));
    smallest = fix (log2 (double (gather (min (moduli)))));
  endif

endfunction
