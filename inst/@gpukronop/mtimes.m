## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{Y} =} mtimes (@var{K}, @var{X})
## @deftypefnx {} {@var{Y} =} mtimes (@var{X}, @var{K})
## @deftypefnx {} {@var{K} =} mtimes (@var{a}, @var{K})
## @deftypefnx {} {@var{K} =} mtimes (@var{D}, @var{K})
## @deftypefnx {} {@var{K} =} mtimes (@var{K1}, @var{K2})
## Multiply by a Kronecker operator.
##
## With a scalar or a diagonal matrix the result is an operator, as it is with an
## operator whose factors conform one by one.  With any other matrix it is full.
## @seealso{gpukronop}
## @end deftypefn

function C = mtimes (A, B)

  [C, is_done] = __gpulinalg__ ("kron_times", A, B);
  if (is_done)
    return;
  elseif (! isa (B, "gpukronop"))
    B = as_operand ("*", B);
    if (isscalar (B) && A.dims(2) != 1)
      C = scaled (A, @times, B);
    elseif (rows (B) == A.dims(2) && keeps_structure (B, A.dims(1) * columns (B)))
      C = compose (A, A, as_term ("*", B, {int64(rows (B))}));
    elseif (rows (B) == A.dims(2))
      C = multiply (A, B, false);
    elseif (all (A.dims == 1))
      C = full (A) * full (B);
    else
      nonconformant ("*", A, B);
    endif
  elseif (! isa (A, "gpukronop"))
    A = as_operand ("*", A);
    if (isscalar (A))
      C = scaled (B, @times, A);
    elseif (columns (A) == B.dims(1) && keeps_structure (A, rows (A) * B.dims(2)))
      C = compose (B, as_term ("*", A, {int64(rows (A))}), B);
    elseif (columns (A) == B.dims(1))
      C = multiply (B, A, true);
    elseif (all (B.dims == 1))
      C = full (A) * full (B);
    else
      nonconformant ("*", A, B);
    endif
  elseif (A.dims(2) == B.dims(1))
    C = compose (A, A, B);
  else
    nonconformant ("*", A, B);
  endif

endfunction

## Whether the product with X, which has this many entries, is an operator.
function tf = keeps_structure (X, entries)

  storage = __gpulinalg__ ("factor_storage", X);
  tf = (! strcmp (storage, "full") && all (size (X) > 1)
        && (strcmp (storage, "diagonal") || is_diagonal ({X})));
  if (! tf && ! strcmp (storage, "full") && issquare (X) && entries > work_limit ())
    refuse ("operator *", ["the product with a square sparse or permutation matrix S is as ", ...
                           "large as full (K); use gpukronop (S) in its place"]);
  endif

endfunction
