## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{lambda} =} eig (@var{K})
## @deftypefnx {} {[@var{Q}, @var{D}] =} eig (@var{K})
## @deftypefnx {} {[@var{Q}, @var{lambda}] =} eig (@var{K}, "vector")
## The eigenvalues of a Kronecker operator, from those of its factors.
##
## @var{K} is a product or a Kronecker sum of square factors, plus a multiple of
## the identity.  One output ascends if @var{K} is Hermitian.  Two are in Kronecker
## order, and @var{Q} is an operator, which is unitary if the factors are Hermitian.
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

  [is_done, found] = __gpulinalg__ ("kron_eigen", "eig", K, nargout > 1);
  if (! is_done)
    refuse ("eig", "K is not a shifted product or Kronecker sum of square factors; use eigs or full (K)");
  endif
  lambda = found{1};
  if (iscomplex (lambda) && ishermitian (K))
    lambda = real (lambda);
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
    [first, second] = deal (with_terms (K, ones (class (K.scales)), found{2}), lambda);
  endif

endfunction
