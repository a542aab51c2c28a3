## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{t} =} trace (@var{K})
## The trace of a Kronecker operator.
## @end deftypefn

function total = trace (K)

  if (! issquare (K))
    error ("trace: only valid on square matrix");
  endif

  total = 0;
  for t = 1:numel (K.factors)
    if (has_square_factors (K.factors{t}))
      traces = cellfun (@factor_trace, K.factors{t}, "UniformOutput", false);
      total += double (K.scales(t)) * prod ([traces{:}]);
    else
      i = index_range (K, 1, K.dims(1));
      total += sum (double (entries (with_terms (K, K.scales(t), K.factors(t)), i, i)));
    endif
  endfor
  total = result_for (K, total);

endfunction

function t = factor_trace (A)

  if (isinteger (A))
    t = double (A);
  else
    t = double (gather (sum (full (diag (A))(:))));
  endif

endfunction
