## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{values} =} entries (@var{K}, @var{i}, @var{j})
## Entries of an operator, by valid subscripts that are either two columns or a
## column and a row, from the digits of those in the factors' sizes.
## @end deftypefn

function values = entries (K, i, j)

  ## Many subscripts go to the device as doubles, which hold them only up to flintmax.
  count = numel (i) * merge (iscolumn (j) && size_equal (i, j), 1, numel (j));
  is_exact = all ([K.dims, cellfun("numel", [K.factors{:}])] < flintmax ());
  if (K.on_device && is_exact && (count > 4096 || isgpuarray (i)))
    [i, j] = deal (gpuArray (double (i)), gpuArray (double (j)));
  else
    [i, j] = deal (int64 (gather (i)), int64 (gather (j)));
  endif

  values = double (0 * (i + j));
  for t = 1:numel (K.factors) * ! isempty (values)
    if (iscell (K.factors{t}{1}))
      values += of_chain (K, t, i, j);
    else
      values += of_product (double (K.scales(t)), K.factors{t}, i - 1, j - 1);
    endif
  endfor
  values = result_for (K, values);

endfunction

function values = of_product (values, product, i, j)

  sizes = cast (factor_sizes (product), underlyingType (i));
  for k = numel (product):-1:1
    [row, col] = deal (mod (i, sizes(1,k)), mod (j, sizes(2,k)));
    [i, j] = deal ((i - row) / sizes(1,k), (j - col) / sizes(2,k));
    if (isinteger (product{k}))
      values = values .* (row == col);
    else
      values = values .* picked (sparse_or_full (product{k}), 1 + row + sizes(1,k) * col);
    endif
  endfor

endfunction

function values = picked (A, index)
  values = reshape (double (full (A(index))), size (index));
endfunction

## Diagonal links at the ends are weights.  Any other chain is applied to columns of the identity.
function values = of_chain (K, t, i, j)

  operators = links (K, t);
  weighs = cellfun (@(factors) all (is_diagonal ([factors{:}])), K.factors{t}{1}(2,:));
  if (nnz (! weighs) < 2)
    [~, middle] = min (weighs);
    values = double (entries (operators{middle}, i, j));
    for k = find (1:numel (operators) != middle)
      values = values .* picked (diag (operators{k}), merge (k < middle, {i}, {j}){1});
    endfor
    return;
  endif

  K = with_terms (K, K.scales(t), K.factors(t));
  [wanted, ~, place] = unique (j);
  index = double (i) + K.dims(1) * (reshape (place, size (j)) - 1);
  values = double (result_for (K, 0 * index));
  for batch = column_batches ("gpukronop", K, numel (wanted))
    Y = multiply (K, selection (wanted(batch{1}), K.dims(2)), false);
    inside = (index >= 1 & index <= numel (Y));
    values(inside) = Y(index(inside));
    index -= numel (Y);
  endfor

endfunction
