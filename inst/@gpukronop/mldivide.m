## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{X} =} mldivide (@var{K}, @var{B})
## @deftypefnx {} {@var{K} =} mldivide (@var{a}, @var{K})
## Solve a system with a Kronecker operator, or divide one by a scalar.
## @seealso{gpukronop}
## @end deftypefn

function X = mldivide (K, B)

  [is_done, X] = __gpulinalg__ ("kron_left_divide", K, B);
  if (is_done)
    X = X{1};
  elseif (isa (B, "gpukronop"))
    if (isa (K, "gpukronop") || ! isscalar (K = as_operand ("\\", K)))
      refuse ("operator \\", "the right-hand side is an operator; use inv (K) or full (K)");
    endif
    X = scaled (B, @rdivide, K);
  elseif (rows (B = as_operand ("\\", B)) == K.dims(1))
    X = solve (K, B, false);
  elseif (all (K.dims == 1))
    X = full (K) \ full (B);
  else
    nonconformant ("\\", K, B);
  endif

endfunction
