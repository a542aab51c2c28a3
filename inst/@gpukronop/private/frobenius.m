## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{r}, @var{is_accurate}] =} frobenius (@var{K})
## The Frobenius norm of an operator in double that is not empty, on the host.
##
## Its error is a small multiple of eps times the terms' norms if @var{is_accurate}.
## @end deftypefn

function [r, is_accurate] = frobenius (K)

  norms = term_norms (K);
  if (K.format == 2 || isscalar (norms) || nnz (! isfinite (norms)) == 1)
    [r, is_accurate] = deal (sum (norms), K.format == 1);
    return;
  endif

  blocks = common_blocks (K.factors);
  counts = cellfun (@count_entries, blocks);
  if (all (can_form (blocks, counts)(:)))
    [r, is_accurate] = deal (by_orthogonalizing (K, blocks, counts), true);
  elseif (K.dims(1) <= work_limit () && all (cellfun (@has_square_factors, K.factors))
          && any (cellfun (@(product) all (is_diagonal (product)), K.factors)))
    [r, is_accurate] = frobenius (off_diagonal (K));
    r = hypot (r, gather (norm (diag (K))));
  else
    [r, is_accurate] = by_inner_products (K, sign (K.scales) .* norms);
  endif

endfunction

function n = count_entries (block)
  n = prod (cellfun (@(A) merge (isinteger (A), @double, @nnz) (A), block));
endfunction

function tf = can_form (blocks, counts)
  tf = (cellfun ("numel", blocks) == 1 | counts <= 2^22);
endfunction

## Small blocks are quicker on the host.
function A = formed (K, block, count)

  place = merge (K.on_device && count > 2^14, @gpuArray, @gather);
  matrices = cellfun (@(A) sparse (place (as_matrix (A, @speye))), block, "UniformOutput", false);
  A = kron (1, matrices{:});

endfunction

## Off the diagonal, a product is the sum over k of the products whose factors are reduced to their
## diagonals before k, and at k to the rest.  Diagonal terms, which may fit no mode, drop out.
function K = off_diagonal (K)

  [scales, factors] = deal ([], {});
  for t = 1:numel (K.factors)
    product = K.factors{t};
    for k = find (! is_diagonal (product))
      A = sparse_or_full (product{k});
      scales(end+1) = K.scales(t);
      factors{end+1} = [product(1:k-1), {tril(A, -1) + triu(A, 1)}, product(k+1:end)];
      product{k} = diag (full (diag (A)));
    endfor
  endfor
  if (isempty (scales))
    [scales, factors] = deal (0, {identity_like(K)});
  endif
  K = with_terms (K, scales, factors);

endfunction

## Column t of R holds the blocks so far of term t, in an orthonormal basis.
function r = by_orthogonalizing (K, blocks, counts)

  R = K.scales;
  for b = 1:columns (blocks)
    W = coordinates (K, blocks(:,b), max (counts(:,b)));
    R = triangle (reshape (permute (R, [1, 3, 2]) .* permute (W, [3, 1, 2]), [], columns (R)));
  endfor
  r = norm (sum (R, 2));

endfunction

function W = coordinates (K, block, count)

  if (all (is_identity ([block{:}])))
    W = sqrt (count) * ones (1, numel (block));
    return;
  endif
  found = cell (numel (block), 3);
  for t = 1:numel (block)
    A = formed (K, block{t}, count);
    [i, j, values] = find (A);
    found(t,:) = {i(:) + rows(A) * (j(:) - 1), t + 0 * i(:), values(:)};
  endfor
  [pattern, ~, place] = unique (vertcat (found{:,1}));
  W = gather (triangle (full (sparse (place(:), vertcat (found{:,2}), vertcat (found{:,3}),
                                      max (numel (pattern), 1), numel (block)))));

endfunction

function R = triangle (A)
  R = triu (qr (A, 0)(1:min (size (A)),:));
endfunction

## The square of the norm has an error of eps times the square of the terms' norms.
function [r, is_accurate] = by_inner_products (K, weights)

  cosines = eye (numel (weights));
  for s = find (weights)
    for t = s + find (weights(s+1:end))
      blocks = common_blocks (K.factors([s, t]));
      cosines(s,t) = 1;
      for block = blocks
        cosines(s,t) *= cosine (K, block{:});
      endfor
      cosines(t,s) = conj (cosines(s,t));
    endfor
  endfor
  total = sum (abs (weights));
  weights /= max (total, realmin);
  r = total * sqrt (abs (conj (weights) * cosines * weights.'));
  is_accurate = (r >= 1e-3 * total || ! isfinite (total));

endfunction

## The inner product of two blocks over their norms, or NaN if both are too large to form.
function c = cosine (K, left, right)

  if (all (is_identity ([left, right])))
    c = 1;
    return;
  endif
  counts = [count_entries(left), count_entries(right)];
  normalized = @(block) with_terms (K, 1 / term_norms (with_terms (K, 1, {block})), {block});
  if (counts(1) > counts(2))
    c = conj (cosine (K, right, left));
  elseif (can_form ({left}, counts(1)) || counts(1) <= K.dims(1) && counts(1) <= work_limit ())
    [i, j, values] = find (formed (K, left, counts(1)));
    c = gather ((normalized (left).scales * values(:))' * entries (normalized (right), i(:), j(:)));
  else
    c = NaN;
  endif

endfunction
