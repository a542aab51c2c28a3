## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} is_unchanged (@var{caller}, @var{K}, @var{f}, @var{keeps_factor})
## Whether an operator, not empty, equals @code{@var{f} (@var{K})}, where @var{f}
## conjugates or transposes.  @var{keeps_factor} answers that for a matrix.
## @end deftypefn

function tf = is_unchanged (caller, K, f, keeps_factor)

  changed = @(A) ! isinteger (A) && (iscell (A) || ! keeps_factor (A));
  changes = (f (K.scales)(:).' != K.scales) + cellfun (@(product) nnz (cellfun (changed, product)),
                                                       K.factors);
  tf = ! any (changes);
  if (! tf)
    ## The other terms would only add their rounding to what is allowed.
    K = with_terms (K, K.scales(changes > 0), K.factors(changes > 0));
    if (sum (changes) == 1 && K.format == 1)
      tf = (term_norms (K) == 0);
    else
      tf = is_same (caller, K, f (K));
    endif
  endif

endfunction
