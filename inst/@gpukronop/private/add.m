## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} add (@var{operator}, @var{A}, @var{B}, @var{sign})
## @code{@var{A} + @var{sign} * @var{B}}, of which one may be a sparse, diagonal or
## permutation matrix.
## @end deftypefn

function K = add (operator, A, B, sign)

  if (! isa (A, "gpukronop"))
    K = B;
    [A, is_shift] = matrix_term (operator, A, K, {A, B});
  elseif (! isa (B, "gpukronop"))
    K = A;
    [B, is_shift] = matrix_term (operator, B, K, {A, B});
  elseif (any (A.dims != B.dims))
    refuse_sizes (operator, A, B);
  else
    K = A;
    is_shift = all (is_identity ([B.factors{:}]));
  endif
  K.on_device = A.on_device || B.on_device;
  [scales, factors] = merged ([A.scales, sign * B.scales], [A.factors, B.factors]);
  K = with_terms (K, scales, placed (factors, K.on_device), is_shift);

endfunction

function [term, is_shift] = matrix_term (operator, A, K, operands)

  A = as_operand (operator, A);
  if (any (size (A) != K.dims))
    refuse_sizes (operator, operands{:});
  elseif (strcmp (__gpulinalg__ ("factor_storage", A), "full") && ! (isempty (A) || isdiag (A)))
    refuse (["operator " operator],
            "a full matrix spoils the structure; use sparse (A) or full (K)");
  endif
  [term, is_shift] = as_term (operator, A, identity_like (K));

endfunction

function refuse_sizes (operator, A, B)

  if (any (size (A, 1:2) != size (B, 1:2) & size (A, 1:2) != 1 & size (B, 1:2) != 1))
    nonconformant (operator, A, B);
  endif
  refuse (["operator " operator],
          "broadcasting spoils the structure; use s * eye (n) for a shift, or full (K)");

endfunction
