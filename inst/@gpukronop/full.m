## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} full (@var{K})
## Form the matrix that a Kronecker operator stands for.
## @seealso{gpukronop, gpukron}
## @end deftypefn

function A = full (K)

  if (isempty (K))
    A = result_for (K, zeros (K.dims));
    return;
  elseif (K.format == 2)
    A = multiply (K, eye (min (K.dims)), K.dims(1) < K.dims(2));
    return;
  endif

  ## With the scale in front the product is full.  With three operands or more,
  ## gpukron asks for the result's memory before it does any work.
  for t = 1:numel (K.factors)
    product = cellfun (@not_sparse, K.factors{t}, "UniformOutput", false);
    term = gpukron (result_for (K, K.scales(t)), 1, product{:});
    if (t == 1)
      A = term;
    else
      A += term;
    endif
  endfor

endfunction

function A = not_sparse (A)

  A = as_matrix (A, @eye);
  if (issparse (A))
    A = full (A);
  endif

endfunction
