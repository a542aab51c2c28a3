## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} add (@var{operator}, @var{A}, @var{B}, @var{sign})
## @code{@var{A} + @var{sign} * @var{B}}, of which one may be a diagonal matrix.
## @end deftypefn

function K = add (operator, A, B, sign)

  if (! isa (A, "gpukronop"))
    K = B;
    [A, is_shift] = diagonal_term (operator, A, K, {A, B});
  elseif (! isa (B, "gpukronop"))
    K = A;
    [B, is_shift] = diagonal_term (operator, B, K, {A, B});
  elseif (any (A.dims != B.dims))
    nonconformant (operator, A, B);
  else
    K = A;
    is_shift = all (is_identity ([B.factors{:}]));
  endif
  K.on_device = A.on_device || B.on_device;
  K = with_terms (K, [A.scales, sign * B.scales], placed ([A.factors, B.factors], K.on_device),
                  is_shift);

endfunction

## The fields of an operator that a sum needs.
function [term, is_shift] = diagonal_term (operator, D, K, operands)

  D = as_operand (operator, D);
  if (any (size (D) != K.dims) && ! isvector (D))
    nonconformant (operator, operands{:});
  elseif (any (size (D) != K.dims)
          || ! (isempty (D) || strcmp (__gpulinalg__ ("factor_form", D), "diagonal")
                || (! issquare (D) && isdiag (D))))
    refuse (["operator " operator], ["only a diagonal matrix or another operator keeps the ", ...
                                     "structure; use s * eye (n) for a shift, or full (K)"]);
  endif

  term.on_device = isgpuarray (D);
  is_shift = issquare (D) && ! isempty (D);
  if (is_shift)
    d = full (diag (D));
    is_shift = gather (all (d == d(1)));
  endif
  if (is_shift)
    term.scales = gather (d(1));
    term.factors = {identity_like(K)};
  else
    [D, term.scales] = as_factor (["operator " operator], D, 2);
    term.factors = {{D}};
  endif

endfunction
