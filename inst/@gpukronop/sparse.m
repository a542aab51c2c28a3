## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{S} =} sparse (@var{K})
## Form a Kronecker operator as a sparse matrix, which is never single.
## @seealso{gpukronop, gpukron}
## @end deftypefn

function S = sparse (K)

  for t = 1:numel (K.factors)
    if (iscell (K.factors{t}{1}))
      term = 1;
      for link = links (K, t)
        term *= sparse (link{1});
      endfor
    else
      product = cellfun (@(A) sparse (double (as_matrix (A, @speye))), K.factors{t},
                         "UniformOutput", false);
      scale = sparse (double (K.scales(t)));
      if (K.on_device)
        scale = gpuArray (scale);
      endif
      term = gpukron (scale, product{:});
    endif
    if (t == 1)
      S = term;
    else
      S += term;
    endif
  endfor

endfunction
