## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{blocks} =} common_blocks (@var{factors})
## Cut all terms at the same places, and as often as possible.  An identity can
## be cut anywhere.  @code{@var{blocks}@{t,b@}} holds the factors of term t in
## block b.  The operator is not empty.
## @end deftypefn

function blocks = common_blocks (factors)

  ## A place is the size of the product of all that comes before it.
  places = cellfun (@(product) cumprod ([[1; 1], factor_sizes(product)], 2), factors,
                    "UniformOutput", false);
  cuts = [1; 1];
  for cut = unique ([places{:}]', "rows")'(:,2:end)
    if (all (mod (cut, cuts(:,end)) == 0)
        && all (cellfun (@(product, own) can_cut (product, own, cut), factors, places)))
      cuts(:,end+1) = cut;
    endif
  endfor

  blocks = repmat ({{}}, numel (factors), max (columns (cuts) - 1, 1));
  for t = 1:numel (factors)
    b = 1;
    for k = 1:numel (factors{t})
      [A, from, to] = deal (factors{t}{k}, places{t}(:,k), places{t}(:,k+1));
      while (b < columns (blocks) && any (to > cuts(:,b+1)))
        if (any (from < cuts(:,b+1)))
          blocks{t,b}{end+1} = int64 (cuts(1,b+1) / from(1));
          A /= blocks{t,b}{end};
          from = cuts(:,b+1);
        endif
        b += 1;
      endwhile
      blocks{t,b}{end+1} = A;
    endfor
  endfor

endfunction

function tf = can_cut (product, places, cut)

  before = cut ./ places(:,1:end-1);
  after = places(:,2:end) ./ cut;
  inside = (before(1,:) == before(2,:) & ! mod (before(1,:), 1) & ! mod (after(1,:), 1));
  tf = any (all (places == cut)) || any (inside & is_identity (product));

endfunction
