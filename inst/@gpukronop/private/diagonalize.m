## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{lambda}, @var{Q}] =} diagonalize (@var{K})
## The column of eigenvalues, in Kronecker order, and the unitary operator of
## eigenvectors, for a shifted product or Kronecker sum of Hermitian factors.
## For any other operator @var{Q} is @code{[]}.
## @end deftypefn

function [lambda, Q] = diagonalize (K)

  lambda = Q = [];
  [parts, shift] = separate (K);
  if (! isstruct (parts))
    return;
  endif
  spectra = hermitian_spectra (K, [parts.factors]);
  if (isempty (spectra))
    return;
  endif

  done = 0;
  for part = parts
    count = numel (part.factors);
    values = result_for (K, part.scale);
    values = gpukron (values, spectra{1,done+(1:count)});
    if (done > 0)
      lambda = (values + lambda.')(:);
    elseif (shift != 0)
      lambda = values + shift;
    else
      lambda = values;
    endif
    done += count;
  endfor
  Q = with_terms (K, ones (class (K.scales)), {spectra(2,:)});

endfunction

## The eigenvalues of each factor, above its eigenvectors.
function spectra = hermitian_spectra (K, factors)

  spectra = cell (2, numel (factors));
  for k = 1:numel (factors)
    A = factors{k};
    if (isinteger (A))
      note = {ones(A, 1); A};
    elseif (strcmp (__gpulinalg__ ("factor_form", A), "diagonal"))
      note = merge (isreal (A), {{diag(A); int64(rows (A))}}, {{}}){1};
    else
      note = kept (K, A, "eig", @spectrum);
    endif
    if (isempty (note))
      spectra = {};
      return;
    endif
    spectra(:,k) = note;
  endfor

endfunction

function note = spectrum (A)

  note = {};
  if (ishermitian (A))
    [V, lambda] = eig (full (A), "vector");
    note = {lambda; V};
  endif

endfunction
