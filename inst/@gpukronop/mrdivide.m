## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{X} =} mrdivide (@var{B}, @var{K})
## @deftypefnx {} {@var{K} =} mrdivide (@var{K}, @var{a})
## Solve a system with a Kronecker operator on the right, or divide one by a
## scalar.
## @seealso{gpukronop}
## @end deftypefn

function X = mrdivide (B, K)

  if (isa (B, "gpukronop"))
    if (isa (K, "gpukronop") || ! isscalar (K = as_operand ("/", K)))
      refuse ("operator /", "an operator can be divided only by a scalar; use inv (K) or full (K)");
    endif
    X = scaled (B, @rdivide, K);
  elseif (columns (B = as_operand ("/", B)) == K.dims(2))
    X = solve (K, B, true);
  elseif (all (K.dims == 1))
    X = full (B) / full (K);
  else
    nonconformant ("/", B, K);
  endif

endfunction
