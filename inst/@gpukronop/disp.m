## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {} disp (@var{K})
## @deftypefnx {} {@var{text} =} disp (@var{K})
## Show the size of a Kronecker operator, and those of its factors.
## @end deftypefn

function text = disp (K)

  most_terms = 6;
  count = numel (K.factors);
  lines = sprintf ("  %dx%d %s Kronecker operator on the %s:\n\n", K.dims, class (K.scales),
                   merge (K.on_device, "device", "host"));
  for t = 1:min (count, most_terms)
    lines = [lines, merge(t == 1, "    ", "  + "), describe(K.scales(t), K.factors{t}), "\n"];
  endfor
  if (count > most_terms)
    lines = [lines, sprintf("  + %d more\n", count - most_terms)];
  endif

  if (nargout > 0)
    text = lines;
  else
    puts (lines);
  endif

endfunction

function text = describe (scale, product)

  if (iscell (product{1}))
    words = cellfun (@describe_link, product{1}(1,:), product{1}(2,:), "UniformOutput", false);
    text = strjoin (words, " * ");
  else
    text = describe_product (product);
  endif
  if (scale != 1)
    text = sprintf (merge (isreal (scale), "%s * %s", "(%s) * %s"), num2str (scale), text);
  endif

endfunction

function text = describe_link (scales, factors)

  if (isscalar (scales))
    text = describe (scales, factors{1});
  else
    text = sprintf ("(%d terms)", numel (scales));
  endif

endfunction

function text = describe_product (product)

  sizes = factor_sizes (product);
  identity = is_identity (product);
  words = {};
  for k = 1:numel (product)
    if (! identity(k))
      words{end+1} = sprintf ("%dx%d%s", sizes(:,k), merge (issparse (product{k}), " sparse", ""));
    elseif (k == numel (product) || ! identity(k+1))
      first = 1 + max ([0, find(! identity(1:k))]);
      words{end+1} = sprintf ("I%d", prod (sizes(1,first:k)));
    endif
  endfor
  text = sprintf ("kron (%s)", strjoin (words, ", "));

endfunction
