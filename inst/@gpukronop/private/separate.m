## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{parts}, @var{shift}] =} separate (@var{K})
## Write a square operator as @code{@var{shift} * I} plus a Kronecker sum of
## @var{parts}, each with the fields @code{scale} and @code{factors}.
##
## The first and the last factor of a part are no identities, unless it is just
## one with a scale of 0.  One product is such a sum, of the identities around it
## and itself.  @var{parts} is @code{[]} if terms overlap, or a factor is not
## square.
## @end deftypefn

function [parts, shift] = separate (K)

  parts = [];
  shift = 0;
  found = struct ("before", {}, "order", {}, "scale", {}, "factors", {});
  for t = 1:numel (K.factors)
    product = K.factors{t};
    scale = K.scales(t);
    acts = ! cellfun ("isclass", product, "int64");
    if (! any (acts))
      shift += scale;
      continue;
    endif
    sizes = factor_sizes (product);
    if (any (sizes(1,:) != sizes(2,:)))
      return;
    endif
    orders = sizes(1,:);
    for k = find (acts & orders == 1)
      scale *= full (gather (product{k}));
    endfor
    span = find (acts & orders != 1);
    if (isempty (span))
      shift += scale;
    else
      inside = span(1):span(end);
      inside(orders(inside) == 1) = [];
      found(end+1) = struct ("before", prod (orders(1:span(1)-1)), "order", prod (orders(inside)),
                             "scale", scale, "factors", {product(inside)});
    endif
  endfor
  if (isscalar (found) && found.order == K.dims(1))
    parts = found;
  else
    parts = in_a_row (found, K.dims(1));
  endif

endfunction

function parts = in_a_row (found, n)

  gap = @(order) struct ("scale", 0, "factors", {{int64(order)}});
  parts = gap (1)(1,[]);
  covered = 1;
  last = [0, 0];
  [~, sequence] = sort ([found.before]);
  for part = found(sequence(:)')
    if (all (last == [part.before, part.order]) && isscalar ([part.factors, parts(end).factors(2:end)]))
      parts(end).factors = {weighted(parts(end)) + weighted(part)};
      parts(end).scale = 1;
      continue;
    elseif (mod (part.before, covered) != 0)
      parts = [];
      return;
    elseif (part.before > covered)
      parts(end+1) = gap (part.before / covered);
    endif
    parts(end+1) = struct ("scale", part.scale, "factors", {part.factors});
    covered = part.before * part.order;
    last = [part.before, part.order];
  endfor
  if (covered < n || isempty (parts))
    parts(end+1) = gap (n / covered);
  endif

endfunction

function A = weighted (part)
  A = double (part.scale) * double (part.factors{1});
endfunction
