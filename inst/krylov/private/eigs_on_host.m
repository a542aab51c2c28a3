## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{V}, @var{D}, @var{flag}] =} eigs_on_host (@var{A}, @dots{})
## Octave's own @code{eigs}, with gpuArrays for @var{V} and @var{D}.
## @end deftypefn

function varargout = eigs_on_host (varargin)

  args = cellfun (@gather_argument, varargin, "UniformOutput", false);
  A = args{1};
  is_function = is_function_handle (A);
  if (is_function)
    args{1} = @(x) double (gather (A (gpuArray (x))));
  endif

  at = 3 + is_function;  # of SIGMA
  at += (numel (args) >= at && ! isscalar (args{at-1}));
  if (numel (args) >= at)
    if (is_function && isequal (args{at}, 0))  # Octave would return reciprocals
      args{at} = "sm";
    elseif (iscomplex (A) && any (strcmpi (args{at}, {"la", "sa"})) && ishermitian (A))
      args{at}(2) = "r";
    endif
  endif

  [varargout{1:nargout}] = eigs (args{:});
  for i = 1:min (nargout, 2)
    varargout{i} = gpuArray (varargout{i});
  endfor

endfunction
