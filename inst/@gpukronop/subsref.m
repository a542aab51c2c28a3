## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{X} =} subsref (@var{K}, @var{subscripts})
## Entries of a Kronecker operator, as in @code{@var{K}(@var{i},@var{j})}.
## @end deftypefn

## Octave asks for many values of K.name, before that can be refused.
function [X, varargout] = subsref (K, s)

  if (! strcmp (s(1).type, "()"))
    refuse ("subsref", "a Kronecker operator can be indexed only with ()");
  endif

  subs = s(1).subs;
  is_colon = cellfun (@(x) ischar (x) && strcmp (x, ":"), subs);
  for k = 3:numel (subs)
    if (! isscalar (positions (subs, k, 1, K)))
      refuse ("subsref", "a Kronecker operator has one page; use full (K)");
    endif
  endfor

  if (all (is_colon) && ! isscalar (subs))
    X = K;
  elseif (all (is_colon) && ! isvector (K))
    refuse ("subsref", "K(:) would form the matrix; use full (K)(:)");
  elseif (all (is_colon))
    X = full (K)(:);
  elseif (isscalar (subs))
    X = by_linear_index (K, subs);
  elseif (is_colon(1))
    X = multiply (K, selection (positions (subs, 2, K.dims(2), K), K.dims(2)), false);
  elseif (is_colon(2))
    X = multiply (K, selection (positions (subs, 1, K.dims(1), K), K.dims(1)).', true);
  else
    X = entries (K, positions (subs, 1, K.dims(1), K)(:), positions (subs, 2, K.dims(2), K)(:)');
  endif
  if (! isscalar (s))
    X = subsref (X, s(2:end));
  endif

endfunction

## Those that subscript k picks among `extent`, with Octave's identifiers for errors.
function index = positions (subs, k, extent, K)

  index = gather (subs{k});
  if (ischar (index) && strcmp (index, ":"))
    index = 1:extent;
  elseif (islogical (index))
    index = find (index);
  elseif (! ((isnumeric (index) || ischar (index)) && isreal (index)))
    error ("Octave:bad-index", "subscripts of a Kronecker operator must be real numbers");
  endif
  index = full (index);
  if (! isinteger (index))
    index = double (index);
  endif

  bad = index(find (index < 1 | index != fix (index), 1));
  if (! isempty (bad))
    error (merge (bad == fix (bad), "Octave:index-out-of-bounds", "Octave:bad-index"),
           "index (%s): subscripts must be either integers 1 to (2^63)-1 or logicals",
           num2str (bad));
  elseif (any (index(:) > extent))
    error ("Octave:index-out-of-bounds", "index (%d): out of bound %d (dimensions are %dx%d)",
           max (index(:)), extent, K.dims);
  endif
  index = int64 (index);

endfunction

function X = by_linear_index (K, subs)

  index = positions (subs, 1, min (prod (K.dims), sizemax ()), K);
  m = max (int64 (K.dims(1)), 1);
  i = mod (index(:) - 1, m);
  X = reshape (entries (K, i + 1, (index(:) - 1 - i) / m + 1), size (index));
  if (isvector (X) && nnz (K.dims == 1) == 1)  # a vector keeps its own orientation
    X = reshape (X, merge (K.dims == 1, 1, numel (X)));
  endif

endfunction
