## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{outputs}, @var{refusal}] =} __gpu_eigs__ (@var{count}, @var{A}, @dots{})
## @code{eigs} for a Hermitian gpuArray, or an object that has @code{*}.
##
## @var{outputs} is a cell of what @code{eigs (@var{A}, @dots{})} gives for
## @var{count} outputs.  It is empty if the call is left to Octave's own
## function, which also words the errors, and then @var{refusal} says why.
## @end deftypefn

function [outputs, refusal] = __gpu_eigs__ (count, A, varargin)

  outputs = {};
  [request, refusal] = read_request (count, A, varargin{:});
  if (! isempty (refusal))
    return;
  endif

  if (request.p >= rows (A))
    [V, lambda] = eig (full (A), "vector");
    wanted = request.order (gather (lambda))(1:request.k);
    V = V(:,wanted);
    lambda = lambda(wanted);
    flag = 0;
  else
    if (isnumeric (A))  # as in Octave
      A = double (A);
    endif
    [V, lambda] = lanczos (A, request, count > 1);
    converged = nnz (! isnan (lambda));
    flag = double (converged < request.k);
    if (flag)
      warning ("Octave:eigs:UnconvergedEigenvalues",
               "eigs: %s of the %d requested eigenvalues converged",
               merge (converged == 0, "None", sprintf ("Only %d", converged)), request.k);
    endif
    if (isgpuarray (A))
      lambda = gpuArray (lambda);
    endif
  endif

  if (count > 1)
    outputs = {V, diag(lambda), flag};
  else
    outputs = {lambda};
  endif

endfunction

function [request, refusal] = read_request (count, A, varargin)

  request = [];
  refusal = "";
  if (! isempty (varargin) && isnumeric (varargin{1}) && isempty (varargin{1}))  # B
    varargin(1) = [];
  endif
  args = {min(6, rows (A)), "lm", struct()};
  args(1:numel (varargin)) = varargin;
  [k, sigma, options] = args{1:3};

  if (! ((isnumeric (A) || isobject (A)) && ! isa (A, "inline") && issquare (A)))
    refusal = "A is no square matrix of numbers";
  elseif (isequal (size (A), size (k)) && ! isempty (varargin))
    refusal = "there is a matrix B";
  elseif (! (ischar (sigma) && isrow (sigma)) || isempty (ordering (lower (sigma), A)))
    refusal = 'SIGMA is not "lm", "la" or "sa"';
  elseif (count > 3 || numel (args) > 3 || ! is_count (k) || k > rows (A)
          || ! (isstruct (options) && isscalar (options)))
    refusal = "K is no count up to the order, or OPTS no struct";
  else
    request = read_options (options, double (gather (k)), rows (A));
    if (isempty (request))
      refusal = "OPTS.tol, OPTS.maxit, OPTS.p or OPTS.v0 is not valid";
    elseif (! ishermitian (A))
      refusal = "the matrix is not Hermitian";
    else
      request.order = ordering (lower (sigma), A);
    endif
  endif

endfunction

function tf = is_count (x)
  tf = isnumeric (x) && isscalar (x) && isreal (x) && x >= 1 && x == fix (x);
endfunction

## A function that gives the positions of eigenvalues, the most wanted first.
## For a complex matrix Octave spells the ends of the spectrum "lr" and "sr".
function order = ordering (sigma, A)

  order = [];
  if (strcmp (sigma, "lm"))
    order = @(lambda) ascending (-abs (lambda));
  elseif (strcmp (sigma, "la") || (strcmp (sigma, "lr") && ! isreal (A)))
    order = @(lambda) ascending (-lambda);
  elseif (strcmp (sigma, "sa") || (strcmp (sigma, "sr") && ! isreal (A)))
    order = @ascending;
  endif

endfunction

function positions = ascending (keys)
  [~, positions] = sort (keys);
endfunction

## The options, with Octave's defaults.  Empty if an option is not valid.
function request = read_options (options, k, n)

  request = struct ("k", k, "tol", eps, "maxit", 300, "v0", [],
                    "p", merge (2 * k >= n, n, min (max (2 * k, 20), n - 1)));
  for name = {"tol", "maxit", "p", "v0"}
    if (isfield (options, name{1}))
      value = options.(name{1});
      if (! isnumeric (value))
        request = [];
        return;
      endif
      request.(name{1}) = full (double (value));
    endif
  endfor
  [request.tol, request.maxit, request.p] = gather (request.tol, request.maxit, request.p);

  v0 = request.v0;
  if (! (isscalar (request.tol) && isreal (request.tol) && is_count (request.maxit)
         && is_count (request.p) && request.p > min (k, n - 1)
         && (isempty (v0) || (isvector (v0) && numel (v0) == n && any (v0)))))
    request = [];
  endif

endfunction
