## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{Y} =} expmv (@var{A}, @var{B})
## @deftypefnx {} {@var{Y} =} expmv (@var{A}, @var{B}, @var{t})
## @code{expm (@var{t} * @var{A}) * @var{B}}, from products with @var{A} alone.
##
## @var{A} is a square matrix of any kind, or a Kronecker operator.  @var{t} may
## be negative or complex, and is 1 by default.  If it is a vector, @var{B} must
## be one column, and @var{Y} has a column for each time.  @var{Y} is full, and
## is single or a @code{gpuArray} if any argument is.
##
## The number of products grows with @code{norm (@var{t} * @var{A})}, and the
## call is refused if that is over 1e9.  It is lowest if @var{A} is Hermitian or
## skew-Hermitian.
##
## @example
## @group
## expmv ([0, 1; 0, 0], [0; 1], 0:3)
##   @result{} 0   1   2   3
##      1   1   1   1
## @end group
## @end example
## @seealso{expm, gpukronop, gpukronsum}
## @end deftypefn

function Y = expmv (A, B, t = 1)

  if (nargin < 2)
    print_usage ();
  endif
  is_matrix = @(X) (isnumeric (X) || islogical (X)) && ndims (X) == 2;
  if (! ((is_matrix (A) || isa (A, "gpukronop")) && issquare (A)))
    error ("gpulinalg:invalid-argument", "expmv: A must be a square matrix or Kronecker operator");
  elseif (! is_matrix (B))
    error ("gpulinalg:invalid-argument", "expmv: B must be a numeric or logical matrix");
  elseif (rows (B) != rows (A))
    error ("Octave:nonconformant-args", "expmv: nonconformant arguments (A is %dx%d, B is %dx%d)",
           size (A), size (B));
  elseif (! (is_matrix (t) && min (size (t)) <= 1))
    error ("gpulinalg:invalid-argument", "expmv: T must be a numeric scalar or vector");
  elseif (! isscalar (t) && columns (B) != 1)
    error ("gpulinalg:invalid-argument", "expmv: B must be one column if T is a vector");
  endif

  is_single = any (strcmp ({underlyingType(A), underlyingType(B), underlyingType(t)}, "single"));
  on_device = isgpuarray (A) || isgpuarray (B) || isgpuarray (t);
  if (isfloat (A) && strcmp (__gpulinalg__ ("factor_form", A), "permutation"))
    A = sparse (A);  # single would fill it
  endif
  ## Octave has no product of sparse and single.
  in_precision = merge (is_single && ! issparse (A), @single, @double);
  if (is_matrix (A))
    A = in_precision (A);
  endif
  B = in_precision (full (B));
  ## An operator multiplies on the GPU even if its factors are on the host.
  if (on_device || (! is_matrix (A) && canUseGPU ()))
    [A, B] = deal (gpuArray (A), gpuArray (B));
  endif

  Y = __gpu_expmv__ (A, B, full (double (gather (t(:)))));
  if (is_single)
    Y = single (Y);
  endif
  if (! on_device)
    Y = gather (Y);
  endif

endfunction

%!demo
%! ## Heat spreads from the middle of a square plate, which is cold at its edges.
%! T = gpuArray (gallery ("tridiag", 31));
%! u = zeros (31^2, 1);
%! u(481) = 1;
%! heat_left = sum (expmv (-gpukronsum (T, T), u, [0, 10, 100]))

%!assert (expmv ([0, 1; 0, 0], [0; 1], 0:3), [0:3; 1, 1, 1, 1], 4 * eps)
%!assert (expmv ([0, 1; 1, 0], eye (2)), [cosh(1), sinh(1); sinh(1), cosh(1)], 20 * eps)
%!assert (expmv (2, single ([1, 3])), single (exp (2) * [1, 3]), -eps ("single"))

%!error <Invalid call to expmv> expmv (1)
%!error <expmv: A must be a square matrix or Kronecker operator> expmv ([1, 2], 1)
%!error <expmv: A must be a square matrix or Kronecker operator> expmv (@(x) x, 1)
%!error <expmv: B must be a numeric or logical matrix> expmv (1, "b")
%!error <expmv: nonconformant arguments \(A is 2x2, B is 1x2\)> expmv (eye (2), [1, 2])
%!error <expmv: T must be a numeric scalar or vector> expmv (1, 1, ones (2))
%!error <expmv: B must be one column if T is a vector> expmv (1, [1, 2], [1, 2])
%!error <expmv: the norm of T \* A is about 1e\+10> expmv ([0, 1; 1, 0], [1; 0], 1e10i)
