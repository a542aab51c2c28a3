## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{V}, @var{D}, @var{flag}] =} eigs (@var{K}, @var{k}, @var{sigma}, @var{opts})
## A few eigenvalues of a Kronecker operator, as for a matrix.
##
## @qcode{"sm"} and a numeric @var{sigma} need an operator that can be solved
## when it is shifted.  If @var{K} is not Hermitian, or there is a matrix @var{B},
## or @var{sigma} is @qcode{"be"}, Octave's own iteration runs on the host with the
## operator's products or solves, which counts as a fallback.
## @seealso{gpukronop}
## @end deftypefn

function varargout = eigs (K, varargin)

  count = max (nargout, 1);
  if (! isa (K, "gpukronop") || any (cellfun ("isclass", varargin, "gpukronop")))
    refuse ("eigs", "a generalised problem has no Kronecker structure; use full (K)");
  elseif (! issquare (K))
    error ("eigs: argument must be square");
  elseif (any (cellfun ("isclass", varargin, "gpuArray")))
    K = gpuArray (K);
  endif

  [varargout, refusal] = __gpu_eigs__ (count, K, varargin{:});
  if (! isempty (varargout))
    return;
  elseif (! isgpuarray (K))
    [varargout{1:count}] = octave_eigs (K, varargin{:});
  else
    [varargout{1:count}] = __gpulinalg__ ("as_fallback", "eigs", refusal,
                                          @() octave_eigs (K, varargin{:}));
    varargout(1:min (count, 2)) = cellfun (@gpuArray, varargout(1:min (count, 2)),
                                           "UniformOutput", false);
  endif

endfunction

function varargout = octave_eigs (K, varargin)

  n = rows (K);
  varargin = cellfun (@gather, varargin, "UniformOutput", false);
  B = [];
  if (! isempty (varargin) && isnumeric (varargin{1}) && ! isscalar (varargin{1}))
    B = varargin{1};
    varargin(1) = [];
  endif
  args = {min(6, n), "lm", struct()};
  args(1:numel (varargin)) = varargin;
  [k, sigma, options] = args{1:3};
  if (numel (args) > 3)
    error ("Octave:invalid-fun-call", "Invalid call to eigs");
  elseif (! (isstruct (options) && isscalar (options)))
    error ("eigs: OPTS argument must be a structure");
  elseif (! (isnumeric (k) && isscalar (k)))
    error ("eigs: K must be a number");
  elseif (! (isempty (B) || size_equal (B, sparse (n, n))))
    error ("eigs: B must be square and the same size as A");
  endif
  options = structfun (@gather, options, "UniformOutput", false);
  if (! isempty (B) && isfield (options, "cholB") && options.cholB)
    B = B' * B;
    options.cholB = false;
    if (isfield (options, "permB"))
      B(options.permB,options.permB) = B;
      options = rmfield (options, "permB");
    endif
  endif

  if (2 * k >= n || (isfield (options, "p") && isequal (options.p >= n, true)))  # eig answers
    [varargout{1:nargout}] = eigs (gather (full (K)), full (B), k, sigma, options);
    return;
  endif

  options.isreal = isreal (K) && isreal (B) && isreal (sigma);
  options.issym = options.isreal && ishermitian (K);
  if (ischar (sigma) && strcmpi (sigma, "sm"))
    sigma = 0;
  elseif (! (isnumeric (sigma) && isscalar (sigma)))
    [varargout{1:nargout}] = eigs (@(x) double (gather (K * x)), n, B, k, sigma, options);
    return;
  endif

  ## Errors grow with the ratio of the eigenvalues' distances from the shift, so a
  ## shift that is at one of them is moved a little.
  [varargout, distances] = nearest_to_shift (nargout, K, B, k, double (sigma), options);
  if (min (distances) < 1e-6 * max (distances))
    varargout = nearest_to_shift (nargout, K, B, k, double (sigma) - 1e-5 * max (distances),
                                  options);
  endif

endfunction

function [outputs, distances] = nearest_to_shift (count, K, B, k, sigma, options)

  [solve, pole] = __shift_invert__ (K, sigma, B);
  ## With a handle and the number 0, Octave returns reciprocals.
  pole = merge (pole == 0, {"sm"}, {pole}){1};
  [outputs{1:count}] = eigs (@(x) gather (solve (x)), rows (K), B, k, pole, options);
  if (count == 1)
    distances = abs (outputs{1} - sigma);
  else
    distances = abs (diag (outputs{2}) - sigma);
  endif

endfunction
