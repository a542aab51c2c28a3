## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{system} =} linear_system (@var{solver}, @var{A}, @var{b}, @var{tol}, @var{M1}, @var{M2}, @var{x0}, @dots{})
## Check the arguments that the iterative solvers share.
##
## The fields of @var{system} are @code{b}, @code{x0}, @code{tol} and the
## functions @code{multiply}, @code{residual} and @code{precondition}, which is
## @code{divide_by_M1} and then @code{divide_by_M2}.  If any operand is on the
## device, the others are uploaded here, once.
## @end deftypefn

function system = linear_system (solver, A, b, tol, M1 = [], M2 = [], x0 = [], varargin)

  if (! ((isnumeric (b) || islogical (b)) && iscolumn (b)))
    error ("%s: B must be a numeric column vector", solver);
  endif
  n = rows (b);
  if (isempty (x0))
    x0 = [];
  elseif (! ((isnumeric (x0) || islogical (x0)) && isvector (x0) && numel (x0) == n))
    error ("%s: X0 must be a vector of the length of B", solver);
  endif

  on_device = any (cellfun (@isgpuarray, {A, b, tol, M1, M2, x0}));
  system.b = full (placed (b, on_device));
  if (isempty (x0))
    system.x0 = zeros (n, 1, "like", placed (0, on_device));
  else
    system.x0 = full (placed (x0(:), on_device));
  endif
  system.tol = tolerance (solver, tol);

  as_function = @(M, name, operator) operator_function (solver, M, name, operator, n, on_device,
                                                        varargin);
  system.multiply = as_function (A, "A", @mtimes);
  system.residual = @(x) system.b - system.multiply (x);
  first = second = @(r) r;
  if (! isempty (M1))
    first = as_function (M1, "M1", @mldivide);
  endif
  if (! isempty (M2))
    second = as_function (M2, "M2", @mldivide);
  endif
  system.precondition = merge (isempty (M2), {first}, {@(r) second(first (r))}){1};
  [system.divide_by_M1, system.divide_by_M2] = deal (first, second);

endfunction

function X = placed (X, on_device)

  if (isinteger (X) || islogical (X))
    X = double (X);
  endif
  if (on_device && ! isobject (X))
    X = gpuArray (X);
  endif

endfunction

function tol = tolerance (solver, tol)

  if (isempty (tol))
    tol = 1e-6;
  elseif (! (isnumeric (tol) && isscalar (tol) && isreal (tol)))
    error ("%s: TOL must be a real scalar", solver);
  endif
  tol = double (gather (tol));
  if (! any (strcmp (solver, {"pcg", "gmres"})))  # Octave's others do not warn
    return;
  elseif (tol >= 1)
    warning ("%s: TOL is 1 or more, which asks for no accuracy", solver);
  elseif (tol <= eps / 2)
    warning ("%s: TOL may not be achievable; try a larger one", solver);
  endif

endfunction

## A user's function may return a sparse vector, as r ./ diag (S) does.
function f = operator_function (solver, M, name, operator, n, on_device, parameters)

  if (ischar (M))
    M = str2func (M);
  endif
  if (is_function_handle (M) || isa (M, "inline"))
    f = @(x) full (M (x, parameters{:}));
  elseif (! ((isnumeric (M) || isobject (M)) && issquare (M)))
    error ("%s: %s must be a square matrix or a function handle", solver, name);
  elseif (rows (M) != n && ! (rows (M) == 1 && name(1) == "M"))
    error ("Octave:nonconformant-args", "%s: dimension of B is not consistent with %s",
           solver, name);
  else
    M = placed (M, on_device);
    f = @(x) operator (M, x);
  endif

endfunction
