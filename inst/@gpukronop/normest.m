## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {[@var{estimate}, @var{iterations}] =} normest (@var{K})
## @deftypefnx {} {[@var{estimate}, @var{iterations}] =} normest (@var{K}, @var{tol})
## An estimate of the 2-norm of a Kronecker operator, by the power method.  For one
## product without sparse factors it is the norm itself.
## @seealso{norm}
## @end deftypefn

function [estimate, iterations] = normest (K, tol = 1e-6)

  if (! (isnumeric (tol) && isscalar (tol) && isreal (tol)))
    error ("normest: TOL must be a real scalar");
  endif

  iterations = 0;
  if (isempty (K)
      || (K.format == 1 && isscalar (K.scales) && ! any (cellfun (@issparse, K.factors{1}))))
    estimate = norm (K);
    return;
  endif

  tol = max (gather (tol), eps (class (K.scales)));
  x = result_for (K, __probe_vector__ (K));
  estimate = 0;
  do
    previous = estimate;
    y = multiply (K, x / norm (x), false);
    estimate = norm (y);
    if (estimate > 0)
      x = multiply (K, y' / estimate, true)';
      estimate = norm (x);
    endif
    iterations += 1;
  until (! (estimate - previous > tol * estimate))

endfunction
