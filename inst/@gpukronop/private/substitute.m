## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{X} =} substitute (@var{X}, @var{on_left}, @var{divisors}, @var{sizes}, @var{modes})
## Divide along some modes of the columns of @var{X}, or of its rows, by the
## divisors of those factors, which have the given sizes.
## @end deftypefn

function X = substitute (X, on_left, divisors, sizes, modes)

  X = full (X);
  if (on_left)
    X = X.';
    sizes = flipud (sizes);
  endif
  count = columns (X);
  extents = sizes(1,:);
  for k = modes
    inner = prod (extents(k+1:end));
    outer = prod (extents(1:k-1)) * count;
    X = reshape (permute (reshape (X, inner, extents(k), outer), [2, 1, 3]), extents(k), inner * outer);
    if (on_left)
      for A = fliplr (divisors{k})
        X = divided (A{1}.', X);
      endfor
    else
      for A = divisors{k}
        X = divided (A{1}, X);
      endfor
    endif
    extents(k) = sizes(2,k);
    X = permute (reshape (X, extents(k), inner, outer), [2, 1, 3]);
  endfor
  X = reshape (X, prod (extents), count);
  if (on_left)
    X = X.';
  endif

endfunction

function X = divided (A, X)

  if (issparse (A))  # which is never single
    X = cast (A \ double (X), underlyingType (X));
  else
    X = A \ X;
  endif

endfunction
