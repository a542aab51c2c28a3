## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{lambda} =} eig (@var{K})
## @deftypefnx {} {[@var{Q}, @var{D}] =} eig (@var{K})
## @deftypefnx {} {[@var{Q}, @var{lambda}] =} eig (@var{K}, "vector")
## The eigenvalues of a Kronecker operator, from those of its factors.
##
## @var{K} is a product or a Kronecker sum of Hermitian factors, plus a multiple
## of the identity.  For one output it may also be any product of square factors.
## One output ascends if @var{K} is Hermitian.  Two are in Kronecker order, and
## @var{Q} is an operator.
## @seealso{gpukronop, eigs}
## @end deftypefn

function [first, second] = eig (K, form = "")

  if (! (isa (K, "gpukronop") && ischar (form)))
    refuse ("eig", "a generalised problem has no Kronecker structure; use full (K)");
  elseif (! (isempty (form) || any (strcmpi (form, {"vector", "matrix"}))))
    error ('eig: invalid option "%s"', form);
  elseif (! issquare (K))
    error ("eig: argument must be a square matrix");
  elseif (isempty (K))
    second = result_for (K, []);
    first = merge (nargout > 1, {K}, {second}){1};
    return;
  endif

  [lambda, Q] = diagonalize (K);
  [product, scale] = one_product (K);
  if (isempty (Q) && nargout < 2 && has_square_factors (product))
    values = cellfun (@factor_eigenvalues, product, "UniformOutput", false);
    lambda = gpukron (result_for (K, scale), values{:});
    if (ishermitian (K))
      lambda = real (lambda);
    endif
  elseif (isempty (Q))
    refuse ("eig", ["K is not a shifted product or Kronecker sum of exactly Hermitian factors; ", ...
                    "use eigs or full (K)"]);
  endif

  if (nargout < 2 && isreal (lambda))
    lambda = sort (lambda);
  endif
  if (strcmpi (form, "matrix") || (nargout > 1 && isempty (form)))
    lambda = diag (lambda);
  endif
  if (nargout < 2)
    first = lambda;
  else
    [first, second] = deal (Q, lambda);
  endif

endfunction

## No device has an eigensolver for a general matrix.
function lambda = factor_eigenvalues (A)

  if (isinteger (A))
    lambda = ones (A, 1);
  elseif (strcmp (__gpulinalg__ ("factor_form", A), "diagonal"))
    lambda = full (diag (A));
  else
    lambda = eig (full (gather (A)));
  endif

endfunction
