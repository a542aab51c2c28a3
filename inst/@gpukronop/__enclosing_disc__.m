## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{centre}, @var{radius}, @var{direction}] =} __enclosing_disc__ (@var{K})
## Host numbers with @code{norm (@var{K} - @var{centre} * I) <= @var{radius}},
## from the factors' own.  @code{(@var{K} - @var{centre} * I) / @var{direction}}
## is Hermitian, unless @var{direction} is NaN.
## @end deftypefn

function [centre, radius, direction] = __enclosing_disc__ (K)

  factors = [K.factors{:}];
  terms = repelem (1:numel (K.factors), cellfun ("numel", K.factors));
  acts = ! is_identity (factors);
  [c, r, d] = factor_discs (K, factors(acts));

  centres = double (K.scales);
  radii = zeros (size (centres));
  directions = sign (centres);
  k = 0;
  for t = terms(acts)
    k += 1;
    radii(t) = radii(t) * (abs (c(k)) + r(k)) + abs (centres(t)) * r(k);
    centres(t) *= c(k);
    directions(t) *= d(k);
  endfor

  centre = sum (centres);
  radius = sum (radii);
  directions = directions(radii > 0);
  direction = NaN;
  if (! isempty (directions) && all (abs (imag (directions / directions(1))) <= 4 * eps)
      && ! any (isnan (directions)))
    direction = directions(1);
  endif

endfunction

## A spin chain repeats a few tiny factors, and examining each copy would take as long as many products.
function [c, r, d] = factor_discs (K, factors)

  keys = arrayfun (@(k) sprintf ("factor %d", k), 1:numel (factors), "UniformOutput", false);
  tiny = find (cellfun ("numel", factors) <= 64 & ! cellfun ("isclass", factors, "cell"));
  if (! isempty (tiny))
    [factors{tiny}] = gather (factors{tiny});
    keys(tiny) = cellfun (@(A) sprintf ("%.17g ", rows (A), real (full (A)), imag (full (A))),
                          factors(tiny), "UniformOutput", false);
  endif
  [~, distinct, copy_of] = unique (keys);
  [c, r, d] = cellfun (@(A) factor_disc (K, A), factors(distinct), "UniformOutput", false);
  [c, r, d] = deal ([c{copy_of}], [r{copy_of}], [d{copy_of}]);

endfunction

function [centre, radius, direction] = factor_disc (K, A)

  if (! iscell (A))
    [centre, radius, direction] = __enclosing_disc__ (A);
    return;
  endif
  [centre, radius, direction] = deal (1, 0, NaN);
  for link = A
    [c, r] = __enclosing_disc__ (with_terms (K, link{:}));
    radius = radius * (abs (c) + r) + abs (centre) * r;
    centre *= c;
  endfor

endfunction
