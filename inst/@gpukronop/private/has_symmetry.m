## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} has_symmetry (@var{test}, @var{mirror}, @var{K}, @var{skew}, @var{tol})
## What @var{test}, @code{ishermitian} or @code{issymmetric}, says of an operator
## with these options.  @var{mirror} is the transpose that belongs to it.
## @end deftypefn

function tf = has_symmetry (test, mirror, K, varargin)

  caller = func2str (test);
  if (! isa (K, "gpukronop"))
    refuse (caller, "the tolerance is an operator; use a number, or full (K)");
  endif
  test (1, varargin{:});  # checks the options
  is_skew = any (strcmpi (varargin, "skew"));
  tol = max ([0, gather([varargin{! cellfun("ischar", varargin)}])]);
  if (! issquare (K) || isempty (K))
    tf = issquare (K);
  elseif (is_skew)
    tf = is_same (caller, K, -mirror (K));
  else
    tf = is_unchanged (caller, K, mirror, @(A) mirrors_itself (A, test, underlyingType (K)));
  endif

  if (! tf && tol > 0 && issquare (K))
    if (numel (K) <= 2^20)
      tf = gather (test (full (K), varargin{:}));
    else
      tf = gather (norm (K - (-1) ^ is_skew * mirror (K), "fro") <= tol * norm (K, "fro"));
    endif
  endif

endfunction
