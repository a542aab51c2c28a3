## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{d} =} diag (@var{K})
## @deftypefnx {} {@var{d} =} diag (@var{K}, @var{k})
## A diagonal of a Kronecker operator, as a full column.
## @end deftypefn

function d = diag (K, offset = 0)

  if (! (isnumeric (offset) && isscalar (offset) && isreal (offset) && offset == fix (offset)))
    error ("diag: invalid argument K");
  endif

  offset = double (gather (offset));
  if (any (K.dims == 1) || isempty (K))  # a vector, from which Octave makes a matrix
    d = diag (full (K), offset);
  elseif (offset == 0 && all (cellfun (@has_square_factors, K.factors)))
    d = 0;
    for t = 1:numel (K.factors)
      diagonals = cellfun (@diagonal_of, K.factors{t}, "UniformOutput", false);
      d += gpukron (result_for (K, K.scales(t)), 1, diagonals{:});
    endfor
  else
    i = index_range (K, max (1, 1 - offset), min (K.dims(1), K.dims(2) - offset));
    d = entries (K, i, i + offset);
  endif

endfunction

function d = diagonal_of (A)

  if (isinteger (A))
    d = ones (A, 1);
  else
    d = full (diag (A));
  endif

endfunction
