## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{r}, @var{is_accurate}] =} frobenius (@var{K})
## The Frobenius norm of an operator that is not empty, in double on the host.
##
## Its error is about eps times the terms' norms if @var{is_accurate}, and
## otherwise that holds only for its square.
## @end deftypefn

function [r, is_accurate] = frobenius (K)

  most_entries = 2^22;
  is_accurate = true;
  if (isscalar (K.scales))
    r = abs (double (K.scales)) * prod (cellfun (@factor_norm, K.factors{1}));
    return;
  endif

  blocks = common_blocks (K.factors);
  is_formed = (cellfun ("numel", blocks) > 1 & cellfun (@count_entries, blocks) > most_entries);
  is_accurate = ! any (is_formed(:));
  if (is_accurate)
    r = by_orthogonalizing (double (K.scales), blocks);
  else
    r = by_inner_products (double (K.scales), K.factors);
  endif

endfunction

function r = factor_norm (A)

  if (isinteger (A))
    r = sqrt (double (A));
  else
    r = norm (nonzeros (on_host (A)));
  endif

endfunction

function n = count_entries (block)
  n = prod (cellfun (@(A) merge (isinteger (A), @double, @nnz) (A), block));
endfunction

function A = formed (block)

  matrices = cellfun (@(A) sparse (on_host (A)), block, "UniformOutput", false);
  A = kron (1, matrices{:});

endfunction

## Column t of R holds the blocks so far of term t, in an orthonormal basis.
function r = by_orthogonalizing (R, blocks)

  for block = blocks
    W = coordinates (block);
    R = triangle (reshape (permute (R, [1, 3, 2]) .* permute (W, [3, 1, 2]), [], columns (R)));
  endfor
  r = norm (sum (R, 2));

endfunction

function W = coordinates (block)

  if (all (is_identity ([block{:}])))
    W = sqrt (count_entries (block{1})) * ones (1, numel (block));
    return;
  endif
  found = cell (numel (block), 3);
  for t = 1:numel (block)
    A = formed (block{t});
    [i, j, values] = find (A);
    found(t,:) = {i(:) + rows(A) * (j(:) - 1), t * ones(numel (i), 1), values(:)};
  endfor
  [~, ~, place] = unique (vertcat (found{:,1}));
  W = triangle (accumarray ([place(:), vertcat(found{:,2}); 1, 1], [vertcat(found{:,3}); 0],
                            [max([place(:); 1]), numel(block)]));

endfunction

function R = triangle (A)
  R = triu (qr (A, 0)(1:min (size (A)),:));
endfunction

function r = by_inner_products (scales, factors)

  gram = zeros (numel (scales));
  for s = 1:numel (scales)
    for t = s:numel (scales)
      blocks = common_blocks (factors([s, t]));
      gram(s,t) = prod (cellfun (@inner_product, blocks(1,:), blocks(2,:)));
      gram(t,s) = conj (gram(s,t));
    endfor
  endfor
  r = sqrt (max (real (conj (scales) * gram * scales.'), 0));

endfunction

## Against a diagonal block only the other's diagonal counts.
function p = inner_product (left, right)

  is_square = has_square_factors (left) && has_square_factors (right);
  if (all (is_identity ([left, right])))
    p = count_entries (left);
  elseif (is_square && (is_diagonal (left) || is_diagonal (right)))
    p = diagonal (left)' * diagonal (right);
  else
    p = full (sum (sum (conj (formed (left)) .* formed (right))));
  endif

endfunction

function tf = is_diagonal (block)
  tf = all (cellfun (@(A) isinteger (A) || strcmp (__gpulinalg__ ("factor_form", A), "diagonal"),
                     block));
endfunction

function d = diagonal (block)

  diagonals = cellfun (@(A) full (diag (on_host (A))), block, "UniformOutput", false);
  d = kron (1, diagonals{:});

endfunction
