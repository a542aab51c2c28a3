## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{R} =} sqrtm (@var{K})
## The principal square root of one Kronecker product, as an operator.
##
## It is refused if it is no product of roots of the factors, as when two of them are
## indefinite.
## @seealso{gpukronop}
## @end deftypefn

function K = sqrtm (K)

  [product, scale] = square_product ("sqrtm", K);
  if (isempty (K) || scale == 0)
    return;
  endif

  ## Each factor is turned so that its eigenvalues lie about the positive axis.  The one whose
  ## arguments spread the most then takes all the turns, and the phase of the scale.
  acting = find (! is_identity (product));
  [lambda, roots] = cellfun (@(A) spectrum (A, class (scale)), product(acting),
                             "UniformOutput", false);
  [phases, spreads] = cellfun (@(lambda) smallest_arc (lambda, class (scale)), lambda,
                               "UniformOutput", false);
  [phases, spreads] = deal ([phases{:}], [spreads{:}]);
  phase = snapped (prod ([sign(double (scale)), phases]), numel (product) * eps (class (scale)));
  turns = conj (phases);
  if (! isempty (acting))
    [~, widest] = max (spreads);
    turns(widest) *= phase;
    phase = 1;
    spreads(widest) = 0;
    angles = abs (arg (turns(widest) * lambda{widest}));
    if (any (spreads) && gather (any (angles + sum (spreads) >= pi - 8 * eps (class (scale)))))
      refuse ("sqrtm", ["the arguments of the factors' eigenvalues add up past pi, so the ", ...
                        "principal root is no Kronecker product; use full (K)"]);
    endif
  endif
  for k = 1:numel (acting)
    product{acting(k)} = roots{k} (turns(k));
  endfor
  K = with_terms (K, sqrt (abs (scale)) * sqrt (phase), {product});

endfunction

## The eigenvalues of A that are not zero to rounding, and a function for the root of turn * A.
function [lambda, root] = spectrum (A, type)

  if (is_diagonal ({A}))
    lambda = full (diag (A));
    root = @(turn) diag (sqrt (turn * lambda));
  else
    A = full_factor ("sqrtm", A);
    is_hermitian = all (isfinite (A(:))) && mirrors_itself (A, @ishermitian, type);
    if (is_hermitian)
      [Q, lambda] = eig (A / 2 + A' / 2, "vector");
    else
      lambda = eig (A);
    endif
    is_noise = abs (lambda) <= rows (A) * eps (underlyingType (A)) * max (abs (lambda));
    if (is_hermitian)
      root = @(turn) hermitian_root (Q, turn * lambda, is_noise);
    else
      ## Octave 7 drops the imaginary part of the root of a large real matrix.
      unit = pow2 (round (log2 (max (double (gather (norm (A, 1))), realmin)) / 2));
      root = @(turn) unit * sqrtm (turn * A / unit / unit);
    endif
    lambda(is_noise) = 0;
  endif
  lambda = double (lambda(lambda != 0));

endfunction

function R = hermitian_root (Q, lambda, is_noise)

  lambda(is_noise & real (lambda) < 0) = 0;
  R = (Q .* sqrt (lambda).') * Q';
  if (isreal (lambda) && all (lambda >= 0))
    R = R / 2 + R' / 2;
  endif

endfunction

## The middle of the smallest arc that holds the phases of lambda, and half its angle.
function [phase, spread] = smallest_arc (lambda, type)

  [phase, spread] = deal (1, 0);
  if (! isempty (lambda))
    angles = sort (arg (lambda));
    [gap, k] = max (diff ([angles(end) - 2 * pi; angles]));
    spread = pi - gather (gap) / 2;
    phase = snapped (exp (1i * (gather (angles(k)) + spread)), eps (type));
    spread *= (spread > 16 * eps (type));
  endif

endfunction

## Rounding must not make a real root complex, or move an eigenvalue across the negative axis.
function phase = snapped (phase, rounding)

  if (abs (phase - round (phase)) <= 16 * rounding)
    phase = round (phase) + 0;
  endif

endfunction
