## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{lambda}, @var{Q}] =} diagonalize (@var{K}, @var{parts}, @var{shift})
## The column of eigenvalues, in Kronecker order, and the unitary operator of
## eigenvectors, for a shifted product or Kronecker sum of Hermitian factors.
## For any other operator @var{Q} is @code{[]}.  The last two arguments are those of
## @code{separate}, if it has been called.
## @end deftypefn

function [lambda, Q] = diagonalize (K, parts, shift)

  lambda = Q = [];
  if (nargin == 1)
    [parts, shift] = separate (K);
  endif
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

  general = __gpulinalg__ ("are_general", factors);
  notes = cell (size (factors));
  notes(general) = __gpulinalg__ ("kept", K.host_cache, factors(general), "eig", @spectra_of);
  for k = find (! general)
    A = factors{k};
    if (isinteger (A))
      notes{k} = {ones(A, 1); A};
    elseif (strcmp (__gpulinalg__ ("factor_form", A), "diagonal"))
      notes{k} = merge (isreal (A), {{diag(A); int64(rows (A))}}, {{}}){1};
    else
      notes{k} = spectrum (A);
    endif
  endfor
  spectra = [notes{:}];
  if (columns (spectra) < numel (factors))
    spectra = {};
  endif

endfunction

function notes = spectra_of (factors)

  if (! isempty (A = as_pages (factors)))
    scales = max (max (abs (A)));
    A ./= scales;  # which makes Inf a NaN
    if (isequal (A, conj (permute (A, [2, 1, 3]))))
      [lambda, V] = __gpulinalg__ ("page_spectra", A);
      if (! isempty (V))
        lambda .*= scales(:,:);
        for k = numel (factors):-1:1
          notes{k} = {lambda(:,k); V(:,:,k)};
        endfor
        return;
      endif
    endif
  endif
  notes = cellfun (@spectrum, factors, "UniformOutput", false);

endfunction

function note = spectrum (A)

  note = {};
  if (ishermitian (A))
    [V, lambda] = eig (full (A), "vector");
    note = {lambda; V};
  endif

endfunction
