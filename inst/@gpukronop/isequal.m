## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isequal (@var{A}, @var{B}, @dots{})
## Whether Kronecker operators and matrices have the same entries.
##
## Operators too large to form are compared through their terms, and then count as
## equal also if differently factored terms agree to rounding.
## @end deftypefn

function tf = isequal (A, varargin)

  if (nargin < 2)
    print_usage ();
  endif
  tf = all (cellfun (@(B) are_equal (A, B), varargin));

endfunction

function tf = are_equal (A, B)

  is_operator = [isa(A, "gpukronop"), isa(B, "gpukronop")];
  if (! any (is_operator))
    tf = isequal (A, B);
    return;
  elseif (! is_operator(1))
    [A, B] = deal (B, A);
  endif

  if (! (size_equal (A, B) && (all (is_operator) || isnumeric (B) || islogical (B) || ischar (B))))
    tf = false;
  elseif (numel (A) <= 2^20
          || (! all (is_operator) && strcmp (__gpulinalg__ ("factor_storage", B), "full")))
    tf = isequal (full (A), full (B));
  else
    tf = same_terms (A, gpukronop (B));
  endif

endfunction

## Rounding would hide a small change in one factor, so terms of one shape are compared exactly.
function tf = same_terms (A, B)

  shapes = @(factors) cellfun (@factor_sizes, factors, "UniformOutput", false);
  if (A.format == 1 && B.format == 1 && isequal (shapes (A.factors), shapes (B.factors)))
    differs = ! [A.scales == B.scales, cellfun(@same_factor, [A.factors{:}], [B.factors{:}])];
    term = [1:numel(A.scales), repelem(1:numel (A.scales), cellfun ("numel", A.factors))](differs);
    if (numel (term) < 2)
      tf = isempty (term) || (is_zero (A, term) && is_zero (B, term));
      return;
    endif
  endif
  tf = is_same ("isequal", A, B);

endfunction

function tf = same_factor (A, B)
  tf = (isinteger (A) && isinteger (B)) || isequal (sparse_or_full (A), sparse_or_full (B));
endfunction

function tf = is_zero (K, t)
  tf = (term_norms (K)(t) == 0);
endfunction
