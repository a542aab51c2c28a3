## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} gpukronop (@var{A}, @var{B}, @dots{})
## An operator that stands for @code{kron (@var{A}, @var{B}, @dots{})}, which is
## applied without being formed.
##
## The factors may be full, sparse, diagonal or permutation matrices, or
## operators themselves.  If any is a @code{gpuArray}, the operator counts as
## one.  In general it is a sum of scaled Kronecker products.
##
## @table @asis
## @item @code{K * X}, @code{X * K}
## give a full matrix.
##
## @item @code{K'}, @code{a * K}, @code{K1 + K2}, @code{K + S}, @code{D * K}, @code{K1 * K2}, @code{K ^ p}
## give an operator, for a sparse @var{S} and a diagonal @var{D}.  So do @code{kron},
## @code{single} and @code{double}.
##
## @item @code{K \ B}, @code{B / K}, @code{det}, @code{gpulogdet}
## work for one product, and for a sum whose terms have at most two different
## square factors in each place, such as a Kronecker sum or a sum of two products.
##
## @item @code{eig}
## works for one product or a Kronecker sum, plus a multiple of the identity.
##
## @item @code{expm}
## works for a Kronecker sum, plus a multiple of the identity.
##
## @item @code{inv}, @code{chol}, @code{pinv}, @code{sqrtm}, @code{svd}, @code{norm}, @code{cond}, @code{rank}
## work for one product.
##
## @item @code{expmv}, @code{eigs}, @code{pcg} and the other iterative solvers
## work for all, as do @code{size}, @code{trace}, @code{diag}, @code{sum},
## @code{K(i,j)}, @code{norm (K, "fro")}, @code{normest}, @code{isequal},
## @code{full}, @code{sparse}, @code{save} and @code{load}.
## @end table
##
## Anything else raises @qcode{"gpulinalg:not-structured"}.
##
## @example
## @group
## K = gpukronop ([2, 1; 1, 2], [1, 0; 1, 1]);
## (K \ (K * [1; 2; 3; 4]))'
##   @result{} 1   2   3   4
## @end group
## @end example
## @seealso{gpukronsum, gpulogdet, gpukron}
## @end deftypefn

## Term t is  scales(t) * kron (factors{t}{:}),  where an int64 stands for the
## identity of that order.  The scales are on the host, and are single if the
## operator is.  With on_device, the other factors are all gpuArrays.
##
## A term may instead be a chain, such as D * K: the matrix product of some links,
## which are sums of terms again.  Its one factor is a cell with a column
## {scales; factors} for each link.  The format is 2 if there is a chain, else 1.
##
## What is worked out about the operator is kept with `method_cache`, and about its
## host factors in `host_cache`, which it shares with its multiples and shifts.

function K = gpukronop (varargin)

  ## Octave's load calls this with no arguments, to learn the fields.
  K = class (struct ("format", 1, "scales", 1, "factors", {{{[]}}}, "on_device", false,
                     "dims", [0, 0], "method_cache", [], "host_cache", []), "gpukronop");
  if (nargin == 0)
    return;
  endif

  K.on_device = any (cellfun ("isclass", varargin, "gpuArray"));
  [general, is_single] = __gpulinalg__ ("are_general", varargin);
  multipliers = 1;  # each column's product is a scale, which might overflow before it is balanced
  factors = {{}};
  done = 0;
  for k = find (! general)
    A = varargin{k};
    if (isa (A, "gpukronop"))
      K.on_device |= A.on_device;
      is_single |= isa (A.scales, "single");
      multipliers = [kron(multipliers, ones (size (A.scales)));
                     kron(ones (1, columns (multipliers)), double (A.scales))];
      terms = A.factors;
    else
      [A, one] = as_factor ("gpukronop", A, k);
      is_single |= isa (one, "single");
      terms = {{A}};
    endif
    factors = followed_by (factors, varargin(done+1:k-1), terms);
    done = k;
  endfor
  for t = 1:numel (factors)
    factors{t} = [factors{t}, varargin(done+1:end)];
  endfor
  [scales, factors] = balanced (multipliers, factors, is_single);
  K = with_terms (K, scales, placed (factors, K.on_device));

endfunction

function products = followed_by (left, middle, right)

  products = {};
  for first = left
    for last = right
      products{end+1} = [first{1}, middle, last{1}];
    endfor
  endfor

endfunction
