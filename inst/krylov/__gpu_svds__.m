## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{U}, @var{S}, @var{V}, @var{flag}] =} __gpu_svds__ (@var{A}, @var{k}, @var{sigma}, @var{opts})
## @code{svds} on the device.
## @end deftypefn

## Octave's svds.m cannot serve: it takes the zero eigenvalues that a rectangular A
## gives  [0, A; A', 0]  for singular values, and may count a true zero twice.

function varargout = __gpu_svds__ (varargin)

  count = max (nargout, 1);
  if (canUseGPU () && count <= 4 && nargin <= 4 && is_valid (varargin{:}))
    [varargout{1:count}] = singular_triplets (varargin{:});
  else
    [varargout{1:count}] = __gpulinalg__ ("as_fallback", "svds",
                                          "A is empty, or A, K, SIGMA or OPTS is not valid",
                                          @() svds_on_host (varargin{:}));
  endif

endfunction

function tf = is_valid (A, k = 6, sigma = "L", options = struct ())

  is_number = @(x) isnumeric (x) && isscalar (x) && isreal (x) && isfinite (x);
  tf = (isfloat (A) && ismatrix (A) && ! isempty (A) && is_number (k) && k >= 1 && k == fix (k)
        && (strcmp (sigma, "L") || (is_number (sigma) && sigma >= 0))
        && isstruct (options) && isscalar (options)
        && (! isfield (options, "v0") || numel (options.v0) == sum (size (A))));

endfunction

function varargout = svds_on_host (varargin)

  [varargout{1:nargout}] = svds (gather_arguments (varargin){:});
  for i = 1:min (nargout, 3)
    varargout{i} = gpuArray (varargout{i});
  endfor

endfunction

function [U, S, V, flag] = singular_triplets (A, k = 6, sigma = "L", options = struct ())

  A = double (gpuArray (A));
  k = min ([double(gather (k)), size(A)]);
  [U, s, V, flag] = candidates (A, k, gather (sigma), options);

  order = (1:numel (s))';
  if (isnumeric (sigma))
    [~, order] = sort (abs (s - gather (sigma)));
  endif
  order = order(1:min (k, end));
  if (isreal (A))  # Octave's order
    order = sort (order);
  elseif (nargout > 1)
    order = flipud (order);
  endif
  if (numel (order) < k)
    warning ("svds: returning fewer singular values than requested");
  endif

  s = gpuArray (s(order,1));
  if (nargout > 1)
    [U, S, V] = deal (U(:,order), diag (s), V(:,order));
  else
    U = s;
  endif

endfunction

## Triplets among which are the k wanted ones, unless FLAG is true.  The values s
## are on the host, in descending order.
function [U, s, V, flag] = candidates (A, k, sigma, options)

  [s, flag] = deal ([], false);
  is_iterated = (2 * k < min (size (A)) && (issparse (A) || ischar (sigma)));
  if (is_iterated && (issquare (A) || ! isequal (sigma, 0)))
    [U, s, V, flag] = by_augmented_matrix (sparse (A), k, sigma, options);
  endif
  ## If the augmented matrix's own zeros are nearer to SIGMA than the kth singular
  ## value is, then the k smallest are wanted.
  if (is_iterated && numel (s) < k && ! flag && isnumeric (sigma))
    [U, s, V, flag] = smallest_by_gram_matrix (A, k, options);
  endif
  if (numel (s) < k && ! flag)
    [U, s, V] = economy_svd (full (A));
  endif

endfunction

## [0, A; A', 0]  has the eigenvalues s and -s, with vectors [u; v] and [u; -v].
function [U, s, V, flag] = by_augmented_matrix (A, k, sigma, options)

  [m, n] = size (A);
  if (ischar (sigma))
    sigma = "la";
  else
    k *= 2;
    if (isfield (options, "p"))
      options.p = max (options.p, 2 * k);
    endif
  endif
  [X, flag] = converged_vectors ([sparse(m, m), A; A', sparse(n, n)], k, sigma, options);
  noise = 1e-4;
  if (isfield (options, "tol"))
    noise = min (max (noise, sqrt (gather (options.tol))), 0.5);
  endif
  [U, weights] = economy_svd (X(1:m,:));
  U = U(:,weights > noise);
  [V, weights] = economy_svd (X(m+1:end,:));
  V = V(:,weights > noise);
  [left, s, right] = economy_svd (U' * (A * V));
  U *= left;
  V *= right;

endfunction

## Nothing is found if a value is so small that the rounding of A' * A hides it.
function [U, s, V, flag] = smallest_by_gram_matrix (A, k, options)

  if (rows (A) < columns (A))
    [V, s, U, flag] = smallest_by_gram_matrix (A', k, options);
    return;
  endif
  scale = max (gather (norm (A, 1)), realmin);
  G = (A / scale)' * (A / scale);
  options.v0 = [];
  [V, flag] = converged_vectors ((G + G') / 2, k, "sm", options);
  [U, s, right] = economy_svd (A * V);
  V *= right;
  if (! flag && s(end) / scale <= 1e-6 * sqrt (gather (norm (G, 1))))
    s = [];
  endif

endfunction

function [X, flag] = converged_vectors (H, k, sigma, options)

  outputs = __gpu_eigs__ (3, H, k, sigma, options);
  [X, D, flag] = outputs{:};
  X = X(:,! isnan (gather (diag (D))));
  flag = (flag != 0);

endfunction

function [U, s, V] = economy_svd (A)

  [U, S, V] = svd (A, "econ");
  s = gather (diag (S))(:);

endfunction
