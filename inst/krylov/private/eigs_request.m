## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{request} =} eigs_request (@var{count}, @var{A}, @dots{})
## Read the arguments of a call of @code{eigs} for @var{count} outputs.
##
## @table @code
## @item A, B, n, k, p, tol, maxit, v0
## As in @code{eigs}, with its defaults.  B is empty for the identity.
## @item R, Q
## @code{R' * R = Q' * B * Q} if the caller gave that factor.  Otherwise R is empty.
## @item sigma
## A word in lower case, or a shift.  @qcode{"sm"} is the shift 0.
## @item order
## A function that gives the positions of eigenvalues, the most wanted first.
## @item is_real, is_hermitian, has_hermitian_B
## Whether A, B and the shift are real; A and B are Hermitian; and B is.
## @item put
## A function that moves an array to where the vectors belong.
## @item with_vectors
## Whether eigenvectors are wanted.
## @end table
## @end deftypefn

function request = eigs_request (count, A, varargin)

  [request, args] = read_operands (A, varargin);
  if (count > 3 || numel (args) > 3)
    refuse_eigs ("there are too many arguments or outputs");
  endif
  defaults = {min(6, request.n), "lm", struct()};
  [k, sigma, options] = [args, defaults(numel (args)+1:end)]{:};
  if (! is_count (k) || k > request.n)
    refuse_eigs ("K must be a whole number from 1 to the order of A");
  elseif (! (isstruct (options) && isscalar (options)))
    refuse_eigs ("OPTS argument must be a structure");
  endif
  request.k = double (gather (k));
  request.with_vectors = (count > 1);
  request.sigma = read_sigma (sigma);
  request = read_factor (request, options);
  request = read_structure (request, options);
  request = read_iteration (request, options);
  request.order = ordering (request);

endfunction

## A, its order and B.  ARGS is left with the arguments after them.
function [request, args] = read_operands (A, args)

  put = @gpuArray;
  if (ischar (A) || isa (A, "inline") || is_function_handle (A))
    if (isempty (args) || ! is_count (args{1}))
      refuse_eigs ("a function must be followed by its order N");
    endif
    n = double (gather (args{1}));
    args(1) = [];
    A = @(x) feval (A, x)(:);
  elseif ((isnumeric (A) || islogical (A) || isobject (A)) && issquare (A))
    n = rows (A);
    if (islogical (A))
      A = put (double (A));
    elseif (isnumeric (A))
      A = put (A);
    elseif (! isgpuarray (A))
      put = @(x) x;
    endif
  else
    refuse_eigs ("A must be a square matrix of numbers");
  endif

  B = [];
  if (! isempty (args) && isnumeric (args{1}) && (! isscalar (args{1}) || n == 1))
    B = put (args{1});
    args(1) = [];
    if (! (isempty (B) || isequal (size (B), [n, n])))
      refuse_eigs ("B must be square and the same size as A");
    endif
  endif
  request = struct ("n", n, "put", put);
  [request.A, request.B] = deal (A, B);

endfunction

function sigma = read_sigma (sigma)

  if (ischar (sigma) && isrow (sigma))
    sigma = merge (strcmpi (sigma, "sm"), 0, lower (sigma));
  elseif (isnumeric (sigma) && isscalar (sigma) && isfinite (sigma))
    sigma = full (double (gather (sigma)));
  else
    refuse_eigs ("SIGMA must be finite, and a scalar or a word");
  endif

endfunction

function request = read_factor (request, options)

  [request.R, request.Q, n] = deal ([], 1, request.n);
  if (isempty (request.B) || ! read_flag (options, "cholB", false))
    return;
  endif
  request.R = double (request.B);
  request.B = request.B' * request.B;
  if (isfield (options, "permB"))
    q = gather (options.permB)(:);
    if (! isequal (sort (q), (1:n)'))
      refuse_eigs ("OPTS.permB must be a permutation vector");
    endif
    request.Q = request.put (sparse (double (q), 1:n, 1));
    request.B = request.Q * request.B * request.Q';
  endif

endfunction

function request = read_structure (request, options)

  [A, B] = deal (request.A, request.B);
  request.is_real = isreal (B) && isreal (request.sigma);
  if (is_function_handle (A))
    request.is_real &= read_flag (options, "isreal", true);
    is_hermitian = read_flag (options, "issym", false) && request.is_real;
  else
    request.is_real &= isreal (A);
    is_hermitian = ishermitian (A);
  endif
  ## Octave reads one triangle of B, so it accepts a B that rounding has left unsymmetric.
  request.has_hermitian_B = (isempty (B) || ishermitian (B)
                             || gather (norm (B - B', 1) <= 64 * eps (underlyingType (B)) * norm (B, 1)));
  request.is_hermitian = is_hermitian && request.has_hermitian_B;

endfunction

function request = read_iteration (request, options)

  [n, k] = deal (request.n, request.k);
  is_function = is_function_handle (request.A);
  p = min (max (2 * k + ! request.is_hermitian, 20), n - 1);
  p = gather (read_option (options, "p", merge (2 * k >= n && ! is_function, n, p)));
  tol = gather (read_option (options, "tol", eps));
  maxit = gather (read_option (options, "maxit", 300));
  v0 = read_option (options, "v0", []);
  if (request.is_real)
    v0 = real (v0);
  endif

  if (! (isscalar (tol) && isreal (tol) && is_count (maxit)))
    refuse_eigs ("OPTS.tol must be a real scalar, and OPTS.maxit a positive whole number");
  elseif (! (is_count (p) && p > min (k, n - 1)) || (is_function && p >= n))
    refuse_eigs ("OPTS.p must be greater than K, and less than N for a function");
  elseif (! (isempty (v0) || (isvector (v0) && numel (v0) == n && any (v0))))
    refuse_eigs ("OPTS.v0 must be a nonzero vector with an entry for each row of A");
  endif
  [request.p, request.tol, request.maxit, request.v0] = deal (p, tol, maxit, request.put (v0(:)));

endfunction

function value = read_option (options, name, value)

  if (isfield (options, name))
    value = options.(name);
    if (! (isnumeric (value) || islogical (value)))
      refuse_eigs (["OPTS.", name, " must be numeric"]);
    endif
    value = full (double (value));
  endif

endfunction

function tf = read_flag (options, name, default)

  tf = (gather (read_option (options, name, default)) != 0);
  if (! isscalar (tf))
    refuse_eigs (["OPTS.", name, " must be a scalar value"]);
  endif

endfunction

function tf = is_count (x)
  tf = isnumeric (x) && isscalar (x) && isreal (x) && x >= 1 && x == fix (x) && isfinite (x);
endfunction

function order = ordering (request)

  sigma = request.sigma;
  if (isnumeric (sigma))
    order = @(lambda) ascending (abs (lambda - sigma));
    return;
  endif

  keys.lm = @(lambda) -abs (lambda);
  if (request.is_hermitian)
    keys.la = @(lambda) -real (lambda);
    keys.sa = @real;
  endif
  if (request.is_hermitian && request.is_real)
    keys.be = @from_both_ends;
  else
    keys.lr = @(lambda) -real (lambda);
    keys.sr = @real;
    ## Octave's real iteration keeps conjugates together, and its use of eig does not.
    ## Among real values the outermost come first, since the others converge slowly.
    is_iterated = (request.p < request.n);
    height = merge (request.is_real && is_iterated, {@(z) abs(imag (z))}, {@imag}){1};
    keys.li = @(lambda) [-height(lambda), -abs(lambda) * is_iterated];
    keys.si = @(lambda) [height(lambda), -abs(lambda) * is_iterated];
  endif
  if (! isfield (keys, sigma))
    refuse_eigs (["for this problem SIGMA must be a number, sm, ", ...
                  strjoin(fieldnames (keys)', ", ")]);
  endif
  order = @(lambda) ascending (keys.(sigma) (lambda));

endfunction

## Keys that put the largest value first, then the smallest, then the second largest.
function keys = from_both_ends (lambda)

  place(ascending (real (lambda)),1) = 1:numel (lambda);
  keys = min (place, numel (lambda) + 0.5 - place);

endfunction

function positions = ascending (keys)
  [~, positions] = sortrows (keys);
endfunction
