## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{V}, @var{D}, @var{flag}] =} eigs_on_host (@var{A}, @dots{})
## Octave's own @code{eigs}, with gpuArrays for @var{V} and @var{D}.
## @end deftypefn

function varargout = eigs_on_host (varargin)

  args = gather_arguments (varargin);
  A = args{1};
  is_function = is_function_handle (A);
  if (is_function)
    args{1} = @(x) double (gather (A (gpuArray (x))));
  endif

  at = 2 + is_function;  # where B or K is
  has_B = (numel (args) >= at && isnumeric (args{at}) && ! isscalar (args{at}));
  if (has_B && (issparse (A) != issparse (args{at}) || isfield (args{end}, "cholB")))
    args = with_plain_B (args, at);
  endif

  at += has_B + 1;
  sigma = [args, {[], [], [], []}]{at};
  ## Octave has only "lr" and "sr" for the ends of a complex Hermitian matrix's spectrum.
  is_respelt = (iscomplex (A) && ischar (sigma) && any (strcmpi (sigma, {"la", "sa"}))
                && ishermitian (A));
  if (is_respelt)
    args{at}(2) = "r";
  elseif (is_function && isequal (sigma, 0))  # Octave would return reciprocals
    args{at} = "sm";
  endif

  [varargout{1:nargout}] = eigs (args{:});
  if (is_respelt && nargout > 1)
    lambda = real (diag (varargout{2}));
    [~, order] = sort (merge (strcmpi (sigma, "la"), -lambda, lambda));
    varargout(1:2) = {varargout{1}(:,order), diag(lambda(order))};
  endif
  for i = 1:min (nargout, 2)
    varargout{i} = gpuArray (varargout{i});
  endfor

endfunction

## Octave ignores a B that is not stored as A is, and misreads a factor of B when
## it is permuted or the problem is small.
function args = with_plain_B (args, at)

  [A, B, options] = args{[1, at, end]};
  if (isfield (options, "cholB") && isscalar (options) && isequal (options.cholB, true))
    B = B' * B;
    if (isfield (options, "permB"))
      if (! isequal (sort (options.permB(:)), (1:rows (B))'))
        error ("eigs: permB vector invalid");
      endif
      B(options.permB,options.permB) = B;
      args{end} = rmfield (options, "permB");
    endif
    args{end}.cholB = false;
  endif
  if (issparse (A))
    B = sparse (B);
  elseif (isnumeric (A))
    B = full (B);
  endif
  args{at} = B;

endfunction
