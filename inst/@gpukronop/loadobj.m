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

  factors = cellfun (@(term) cellfun (@factor_from, term(1,:), term(2,:), "UniformOutput", false),
                     saved.terms, "UniformOutput", false);
  K = gpukronop ();
  K.on_device = logical (saved.on_device);
  K = with_terms (K, saved.scales, placed (factors, K.on_device));

endfunction

function A = factor_from (kind, data)

  switch (kind)
    case "identity"
      A = int64 (data);
    case "diagonal"
      A = diag (data);
    case "permutation"
      A = eye (numel (data))(data,:);
    otherwise
      A = data;
  endswitch

endfunction
