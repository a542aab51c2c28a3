## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{factors} =} map_factors (@var{f}, @var{factors}, @var{on_scales}, @var{reverses})
## Apply @var{f} to all factors of all terms, but for the identities.  The scales
## inside a chain go through @var{on_scales}, and its links may be reversed.
## @end deftypefn

function factors = map_factors (f, factors, on_scales = @uplus, reverses = false)

  for t = 1:numel (factors)
    for k = find (! is_identity (factors{t}))
      A = factors{t}{k};
      if (iscell (A))
        for link = 1:columns (A)
          A(:,link) = {on_scales(A{1,link}), map_factors(f, A{2,link}, on_scales, reverses)};
        endfor
        factors{t}{k} = A(:,merge (reverses, end:-1:1, 1:end));
      else
        factors{t}{k} = f (A);
      endif
    endfor
  endfor

endfunction
