## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} loadobj (@var{saved})
## The Kronecker operator that @code{saveobj} has described.
## @end deftypefn

function K = loadobj (saved)

  saved = struct (saved);
  if (! (isfield (saved, "format") && isequal (saved.format, 1)))
    error ("gpulinalg:invalid-argument",
           "load: a Kronecker operator is in a format that this gpulinalg does not know");
  endif

  ## Some formats write a diagonal matrix as a full one.
  factors = map_factors (@restored, saved.factors);
  K = gpukronop ();
  K.on_device = logical (saved.on_device);
  K = with_terms (K, saved.scales, placed (factors, K.on_device));

endfunction

function A = restored (A)
  A = as_factor ("load", A, 1);
endfunction
