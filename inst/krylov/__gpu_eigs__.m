## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{outputs}, @var{refusal}] =} __gpu_eigs__ (@var{count}, @var{A}, @dots{})
## @code{eigs} for a Hermitian gpuArray, or an object that has @code{*}.
##
## @var{outputs} is a cell of what @code{eigs (@var{A}, @dots{})} gives for
## @var{count} outputs.  It is empty if the call is left to Octave's own
## function, which also words the errors, and then @var{refusal} says why.
## @qcode{"sm"} and a shift need the method @code{__shift_invert__}.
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
    if (isempty (request.shift))
      [V, lambda] = lanczos (@(v) A * v, request, count > 1);
    else
      [V, lambda] = nearest_to_shift (A, request, count > 1);
    endif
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

## The eigenvalues of  inv (A - pole * I)  are  1 ./ (lambda - pole).
function [V, lambda] = nearest_to_shift (A, request, with_vectors)

  [solve, pole] = __shift_invert__ (A, real (request.shift));
  request.order = @(theta) ascending (abs ((pole - real (request.shift)) + 1 ./ theta));
  [V, theta] = lanczos (solve, request, with_vectors);
  lambda = pole + 1 ./ theta;
  if (isreal (request.shift) && isreal (A))  # Octave's order
    order = ascending (-lambda);
    lambda = lambda(order);
    if (with_vectors)
      V = V(:,order);
    endif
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
  shift = [];
  if (isobject (A) && ismethod (A, "__shift_invert__"))
    if (ischar (sigma) && strcmpi (sigma, "sm"))
      shift = 0;
    elseif (isnumeric (sigma) && isscalar (sigma))
      shift = full (double (gather (sigma)));
    endif
  endif

  if (! ((isnumeric (A) || isobject (A)) && ! isa (A, "inline") && issquare (A)))
    refusal = "A is no square matrix of numbers";
  elseif (isequal (size (A), size (k)) && ! isempty (varargin))
    refusal = "there is a matrix B";
  elseif (! ishermitian (A))
    refusal = "the matrix is not Hermitian";
  elseif (isempty (order = ordering (sigma, shift, A)))
    refusal = merge (isobject (A), 'SIGMA is not "lm", "la", "sa", "sm" or a number',
                     'SIGMA is not "lm", "la" or "sa"');
  elseif (count > 3 || numel (args) > 3 || ! is_count (k) || k > rows (A)
          || ! (isstruct (options) && isscalar (options)))
    refusal = "K is no count up to the order, or OPTS no struct";
  else
    request = read_options (options, double (gather (k)), rows (A));
    if (isempty (request))
      refusal = "OPTS.tol, OPTS.maxit, OPTS.p or OPTS.v0 is not valid";
    else
      [request.order, request.shift, request.on_device] = deal (order, shift, isgpuarray (A));
    endif
  endif

endfunction

function tf = is_count (x)
  tf = isnumeric (x) && isscalar (x) && isreal (x) && x >= 1 && x == fix (x);
endfunction

## A function that gives the positions of eigenvalues, the most wanted first.
## For a complex matrix Octave spells the ends of the spectrum "lr" and "sr".
function order = ordering (sigma, shift, A)

  order = [];
  if (! isempty (shift))
    order = @(lambda) ascending (abs (lambda - shift));
  elseif (! (ischar (sigma) && isrow (sigma)))
    return;
  elseif (strcmpi (sigma, "lm"))
    order = @(lambda) ascending (-abs (lambda));
  elseif (strcmpi (sigma, "la") || (strcmpi (sigma, "lr") && ! isreal (A)))
    order = @(lambda) ascending (-lambda);
  elseif (strcmpi (sigma, "sa") || (strcmpi (sigma, "sr") && ! isreal (A)))
    order = @ascending;
  endif

endfunction

function positions = ascending (keys)
  [~, positions] = sort (keys);
endfunction

## The options, with Octave's defaults.  Empty if an option is not valid.
function request = read_options (options, k, n)

  request = struct ("n", n, "k", k, "tol", eps, "maxit", 300, "v0", [],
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
