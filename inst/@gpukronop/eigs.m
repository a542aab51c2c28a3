## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{V}, @var{D}, @var{flag}] =} eigs (@var{K}, @var{k}, @var{sigma}, @var{opts})
## A few eigenvalues of a Kronecker operator, as for a matrix.
##
## Those at the ends of a Hermitian spectrum are found on the device.  For any
## others Octave's own iteration runs on the host, with the operator's products,
## or its solves for a numeric @var{sigma} or @qcode{"sm"}.
## @seealso{gpukronop}
## @end deftypefn

function varargout = eigs (K, varargin)

  count = max (nargout, 1);
  if (! isa (K, "gpukronop") || any (cellfun ("isclass", varargin, "gpukronop")))
    refuse ("eigs", "a generalised problem has no Kronecker structure; use full (K)");
  elseif (! issquare (K))
    error ("eigs: argument must be square");
  endif
  varargout = __gpu_eigs__ (count, K, varargin{:});
  if (! isempty (varargout))
    return;
  endif

  varargin = cellfun (@gather, varargin, "UniformOutput", false);
  if (rows (K) < 32)  # too small for the iteration
    [varargout{1:count}] = eigs (gather (full (K)), varargin{:});
  else
    [varargout{1:count}] = eigs_by_products (K, varargin{:});
  endif
  if (K.on_device)
    varargout(1:min (count, 2)) = cellfun (@gpuArray, varargout(1:min (count, 2)),
                                           "UniformOutput", false);
  endif

endfunction

function varargout = eigs_by_products (K, varargin)

  B = {};
  if (! isempty (varargin) && ! isscalar (varargin{1}))
    B = varargin(1);
    varargin(1) = [];
  endif
  args = {6, "lm", struct()};
  args(1:numel (varargin)) = varargin;
  [sigma, options] = args{2:3};
  if (! isstruct (options))
    error ("eigs: OPTS argument must be a structure");
  endif

  operation = @mtimes;
  args{3}.isreal = isreal (K) && isreal (sigma);
  args{3}.issym = args{3}.isreal && ishermitian (K);
  if (isnumeric (sigma) || strcmpi (sigma, "sm"))
    operation = @mldivide;
  endif
  if (isnumeric (sigma) && isscalar (sigma) && sigma != 0)
    K -= sigma * [B(! cellfun ("isempty", B)), {eye(rows (K))}]{1};
  endif
  [varargout{1:nargout}] = eigs (@(x) double (gather (operation (K, x))), rows (K), B{:}, args{:});

endfunction
