## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} gpukronop (@var{A}, @var{B}, @dots{})
## An operator that stands for @code{kron (@var{A}, @var{B}, @dots{})}, which is
## never formed.
##
## The factors may be full, sparse, diagonal or permutation matrices, or
## operators themselves.  If any is a @code{gpuArray}, the operator counts as
## one.  In general it is a sum of scaled Kronecker products.
##
## @table @asis
## @item @code{K * X}, @code{X * K}
## give a full matrix.
##
## @item @code{K'}, @code{a * K}, @code{K1 + K2}, @code{K + s * eye (n)}, @code{K1 * K2}
## give an operator.
##
## @item @code{K \ B}, @code{B / K}, @code{det}, @code{gpulogdet}, @code{eig}
## work for one product, and for a product or a Kronecker sum of Hermitian
## factors plus a multiple of the identity.
##
## @item @code{chol}, @code{inv}; @code{expm}
## give an operator, for one product and for a Kronecker sum.
##
## @item @code{pcg}, @code{gmres}, @code{bicgstab}, @code{eigs}
## work for all, as do @code{size}, @code{trace}, @code{diag}, @code{K(i,j)},
## @code{norm (K, "fro")}, @code{full}, @code{sparse}, @code{save} and
## @code{load}.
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
  scales = merge (is_single, single (1), 1);
  factors = {{}};
  done = 0;
  for k = find (! general)
    A = varargin{k};
    if (isa (A, "gpukronop"))
      K.on_device |= A.on_device;
      scales = kron (scales, A.scales);
      terms = A.factors;
    else
      [A, one] = as_factor ("gpukronop", A, k);
      scales *= one;
      terms = {{A}};
    endif
    factors = followed_by (factors, varargin(done+1:k-1), terms);
    done = k;
  endfor
  for t = 1:numel (factors)
    factors{t} = [factors{t}, varargin(done+1:end)];
  endfor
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
