## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{outputs}, @var{refusal}] =} __gpu_eigs__ (@var{count}, @var{A}, @dots{})
## @code{eigs} on the device, for a matrix, a function, or an object that has @code{*}.
##
## @var{outputs} is a cell of what @code{eigs (@var{A}, @dots{})} gives for @var{count}
## outputs.  It is empty if an object's problem cannot be solved, and then
## @var{refusal} says why.  For @qcode{"sm"} and a shift, an object needs the methods
## @code{__shifted_solver__} and @code{__enclosing_disc__}.
## @end deftypefn

function [outputs, refusal] = __gpu_eigs__ (count, A, varargin)

  count = max (count, 1);
  is_operator = isobject (A) && ! isa (A, "inline");
  [outputs, refusal] = deal ({}, "Octave is faster than the CPU back end");
  if (is_operator || canUseGPU () || has_hidden_zero (A, varargin))
    try
      [V, lambda, flag] = eigenpairs (eigs_request (count, A, varargin{:}));
      [outputs, refusal] = deal (merge (count > 1, {V, diag(lambda), flag}, {lambda}), "");
    catch failure
      if (! strcmp (failure.identifier, "gpulinalg:eigs-refused"))
        rethrow (failure);
      endif
      refusal = failure.message;
    end_try_catch
  endif
  if (isempty (outputs) && ! is_operator)
    [outputs{1:count}] = __gpulinalg__ ("as_fallback", "eigs", refusal,
                                        @() eigs_on_host (A, varargin{:}));
  endif

endfunction

## ARPACK starts in the range of A, and so never finds the eigenvalue 0 of an empty row.
function tf = has_hidden_zero (A, args)
  tf = (isnumeric (A) && any (cellfun ("ischar", args)) && ! any (strcmpi (args, "sm"))
        && ismatrix (A) && ! all (any (A, 2)));
endfunction

function [V, lambda, flag] = eigenpairs (request)

  flag = 0;
  if (request.p >= request.n)
    [V, lambda] = from_all_eigenpairs (request);
    return;
  endif

  [V, lambda] = iterated_eigenpairs (request);
  order = output_order (lambda, request);
  missing = request.k - numel (lambda);
  lambda = request.put ([lambda(order); NaN(missing, 1)]);
  if (request.with_vectors)
    V = [V(:,order), request.put(NaN (request.n, missing))];
  endif
  if (missing > 0)
    flag = 1;
    warning ("Octave:eigs:UnconvergedEigenvalues",
             "eigs: %s of the %d requested eigenvalues converged",
             merge (isempty (order), "None", sprintf ("Only %d", numel (order))), request.k);
  endif

endfunction

function [V, lambda] = from_all_eigenpairs (request)

  pair = {request.A, request.B}(1:1 + ! isempty (request.B));
  pair = cellfun (@full, pair, "UniformOutput", false);
  [V, lambda] = eig (pair{:}, "vector");
  wanted = request.order (gather (lambda))(1:request.k);
  if (strcmp (request.sigma, "be"))
    wanted = [wanted(2:2:end); flipud(wanted(1:2:end))];
  endif
  V = V(:,wanted);
  lambda = lambda(wanted);

endfunction

## The order in which Octave's iteration returns LAMBDA, which has the most wanted first.
function order = output_order (lambda, request)

  order = (1:numel (lambda))';
  is_any = @(varargin) any (strcmp (request.sigma, varargin));
  if (! request.is_real)
    if (request.with_vectors && ! is_any ("la", "sa"))
      order = flipud (order);
    endif
  elseif (is_any ("be"))
    [~, order] = sort (lambda);
  elseif (request.is_hermitian
          && (isnumeric (request.sigma)
              || (request.with_vectors && (is_any ("lm") || is_function_handle (request.A)))))
    [~, order] = sort (real (lambda), "descend");
  endif

endfunction
