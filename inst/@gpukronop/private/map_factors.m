## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{factors} =} map_factors (@var{f}, @var{factors})
## Apply a function to all factors of all terms, but for the identities.
## @end deftypefn

function factors = map_factors (f, factors)

  for t = 1:numel (factors)
    for k = find (! is_identity (factors{t}))
      factors{t}{k} = f (factors{t}{k});
    endfor
  endfor

endfunction
