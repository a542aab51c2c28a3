## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} converted (@var{K}, @var{type})
## An operator in the precision @var{type}.  Sparse and permutation factors stay as
## they are, since Octave has none in single.
## @end deftypefn

function K = converted (K, type)

  [scales, factors] = deal (cast (K.scales, type), K.factors);
  if (strcmp (type, "single"))
    [scales, factors] = balanced (double (K.scales), factors, true);
  endif
  K = with_terms (K, scales, map_factors (@(A) convert (A, type), factors, str2func (type)));

endfunction

function A = convert (A, type)

  if (! strcmp (underlyingType (A), type)
      && any (strcmp (__gpulinalg__ ("factor_storage", A), {"full", "diagonal"})))
    A = feval (type, A);
  endif

endfunction
