## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{Y} =} mtimes (@var{K}, @var{X})
## @deftypefnx {} {@var{Y} =} mtimes (@var{X}, @var{K})
## @deftypefnx {} {@var{K} =} mtimes (@var{a}, @var{K})
## @deftypefnx {} {@var{K} =} mtimes (@var{K1}, @var{K2})
## Multiply by a Kronecker operator.
##
## With a matrix the result is full.  With a scalar it is an operator, as it is
## with an operator whose factors conform one by one.
## @seealso{gpukronop}
## @end deftypefn

function C = mtimes (A, B)

  [C, is_done] = __gpulinalg__ ("kron_times", A, B);
  if (is_done)
    return;
  elseif (! isa (B, "gpukronop"))
    B = as_operand ("*", B);
    if (rows (B) == A.dims(2))
      C = multiply (A, B, false);
    elseif (isscalar (B))
      C = scaled (A, @times, B);
    elseif (all (A.dims == 1))
      C = full (A) * full (B);
    else
      nonconformant ("*", A, B);
    endif
  elseif (! isa (A, "gpukronop"))
    A = as_operand ("*", A);
    if (isscalar (A))
      C = scaled (B, @times, A);
    elseif (columns (A) == B.dims(1))
      C = multiply (B, A, true);
    elseif (all (B.dims == 1))
      C = full (A) * full (B);
    else
      nonconformant ("*", A, B);
    endif
  elseif (A.dims(2) == B.dims(1))
    C = compose (A, B);
  else
    nonconformant ("*", A, B);
  endif

endfunction

function K = compose (K, other)

  factors = {};
  for left = K.factors
    for right = other.factors
      factors{end+1} = mixed_product (left{1}, right{1});
    endfor
  endfor
  K.on_device |= other.on_device;
  K = with_terms (K, kron (K.scales, other.scales), placed (factors, K.on_device));

endfunction

## kron (A, B) * kron (C, D) = kron (A * C, B * D)
function product = mixed_product (left, right)

  if (all (is_identity (left)))
    product = right;
  elseif (all (is_identity (right)))
    product = left;
  elseif (! isequal (factor_sizes (left)(2,:), factor_sizes (right)(1,:)))
    refuse ("operator *", ["the factors do not conform one by one; ", ...
                           "use K1 * (K2 * X), or full (K)"]);
  else
    product = cellfun (@factor_product, left, right, "UniformOutput", false);
  endif

endfunction

function C = factor_product (A, B)

  if (isinteger (A))
    C = B;
  elseif (isinteger (B))
    C = A;
  elseif (issparse (A) || issparse (B))  # Octave has no product of sparse and single
    C = as_factor ("mtimes", double (A) * double (B), 1);
  else
    C = as_factor ("mtimes", A * B, 1);
  endif

endfunction
