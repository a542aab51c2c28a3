## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{V}, @var{D}, @var{flag}] =} eigs (@var{K}, @var{k}, @var{sigma}, @var{opts})
## A few eigenvalues of a Kronecker operator, as for a matrix.
##
## @qcode{"sm"} and a numeric @var{sigma} need an operator that can be solved
## when it is shifted.  A matrix @var{B} may follow @var{K}, but no second operator.
## @seealso{gpukronop}
## @end deftypefn

function varargout = eigs (K, varargin)

  if (! isa (K, "gpukronop") || any (cellfun ("isclass", varargin, "gpukronop")))
    refuse ("eigs", "a generalised problem has no Kronecker structure; use full (K)");
  elseif (! issquare (K))
    error ("eigs: argument must be square");
  elseif (any (cellfun (@is_on_device, varargin)))
    K = gpuArray (K);
  endif
  [varargout, refusal] = __gpu_eigs__ (nargout, K, varargin{:});
  if (isempty (varargout))
    error ("eigs: %s", refusal);
  endif

endfunction

function tf = is_on_device (x)
  tf = isgpuarray (x) || (isscalar (x) && isfield (x, "v0") && isgpuarray (x.v0));
endfunction
