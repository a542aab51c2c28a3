## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{Y} =} multiply (@var{K}, @var{X}, @var{on_left})
## @code{@var{K} * @var{X}}, or @code{@var{X} * @var{K}}, for sizes that fit.
## @end deftypefn

function Y = multiply (K, X, on_left)

  if (K.on_device)
    X = gpuArray (X);
  endif
  if (K.format == 1)
    Y = __gpulinalg__ ("gpukronop", K.scales, K.factors, {K.host_cache}, X, on_left);
  else
    Y = with_chains (K.scales, K.factors, {K.host_cache}, X, on_left);
  endif

endfunction

function Y = with_chains (scales, factors, cache, X, on_left)

  chained = is_chain (factors);
  if (! all (chained))
    Y = __gpulinalg__ ("gpukronop", scales(! chained), factors(! chained), cache, X, on_left);
  endif
  for t = find (chained)
    chain = factors{t}{1}(:,merge (on_left, 1:end, end:-1:1));
    chain{1} *= scales(t);
    Z = X;
    for link = chain
      Z = with_chains (link{:}, cache, Z, on_left);
    endfor
    if (t == 1 && all (chained))
      Y = Z;
    else
      Y += Z;
    endif
  endfor

endfunction
