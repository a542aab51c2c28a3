## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} compose (@var{K}, @var{A}, @var{B})
## @code{@var{A} * @var{B}} in the place of @var{K}, for operators or their fields.
## It is taken factor by factor if those conform, and is otherwise a chain.
## @end deftypefn

function K = compose (K, A, B)

  K.on_device = A.on_device || B.on_device;
  one = ones (class ([A.scales, B.scales]));
  link = by_factors ({A.scales; A.factors}, {B.scales; B.factors});
  if (isempty (link))
    if (all (cellfun ("numel", [A.factors, B.factors]) > 1))
      refuse ("operator *", ["the factors do not conform one by one; ", ...
                             "use K1 * (K2 * X), or full (K)"]);
    endif
    [left, right] = deal (as_chain (A), as_chain (B));
    middle = by_factors (left(:,end), right(:,1));
    if (isempty (middle))
      middle = [left(:,end), right(:,1)];
    endif
    link = {one; {{[left(:,1:end-1), middle, right(:,2:end)]}}};
  endif
  K = with_terms (K, link{1}, placed (link{2}, K.on_device));

endfunction

function chain = as_chain (K)

  if (isscalar (K.scales) && is_chain (K.factors))
    chain = K.factors{1}{1};
    chain{1} *= K.scales;
  else
    chain = {K.scales; K.factors};
  endif

endfunction

## The product of two links as one, or else empty.
function link = by_factors (left, right)

  [j, i] = ndgrid (1:numel (right{1}), 1:numel (left{1}));
  pairs = {left{2}(i(:)'), right{2}(j(:)')};
  link = {};
  if (all (cellfun (@conform, pairs{:})))
    multipliers = [double(left{1}(i(:)')); double(right{1}(j(:)'))];
    factors = cellfun (@mixed_product, pairs{:}, "UniformOutput", false);
    [scales, factors] = balanced (multipliers, factors, isa ([left{1}, right{1}], "single"));
    [link{1:2,1}] = merged (scales, factors);
  endif

endfunction

function tf = conform (left, right)
  tf = (all (is_identity (left)) || all (is_identity (right))
        || (! any (is_chain ({left, right}))
            && isequal (factor_sizes (left)(2,:), factor_sizes (right)(1,:))));
endfunction

## kron (A, B) * kron (C, D) = kron (A * C, B * D)
function product = mixed_product (left, right)

  if (all (is_identity (left)))
    product = right;
  elseif (all (is_identity (right)))
    product = left;
  else
    product = cellfun (@factor_product, left, right, "UniformOutput", false);
  endif

endfunction

function C = factor_product (A, B)

  if (isinteger (A))
    C = B;
  elseif (isinteger (B))
    C = A;
  elseif (any (strcmp (__gpulinalg__ ("factor_storage", A), {"sparse", "permutation"}))
          || any (strcmp (__gpulinalg__ ("factor_storage", B), {"sparse", "permutation"})))
    ## Octave has no product of sparse and single, and that of a permutation and a diagonal is full.
    C = as_factor ("mtimes", double (sparse_or_full (A)) * double (sparse_or_full (B)), 1);
  else
    C = as_factor ("mtimes", A * B, 1);
  endif

endfunction
