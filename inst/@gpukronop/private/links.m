## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{operators} =} links (@var{K}, @var{t})
## The operators whose matrix product is term @var{t}, a chain.
## @end deftypefn

function operators = links (K, t)

  chain = K.factors{t}{1};
  chain{1} *= K.scales(t);
  operators = {};
  for link = chain
    operators{end+1} = with_terms (K, cast (link{1}, class (K.scales)), link{2});
  endfor

endfunction
