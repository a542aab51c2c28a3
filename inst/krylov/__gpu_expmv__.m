## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{Y} =} __gpu_expmv__ (@var{A}, @var{B}, @var{t})
## @code{expmv} for a full @var{B} in the working precision and in the place of
## @var{A}, and a host column @var{t}.
## @end deftypefn

## With  C = A - centre * I,  each step of length h multiplies by exp (h * centre)
## and by a polynomial in C.  The polynomial is summed term by term, and each term
## is  (a * C + b * I)  times the one before.  An operator takes a and b into its
## scales, so beside each product there is only one addition of vectors.

function Y = __gpu_expmv__ (A, B, t)

  if (isempty (B) || isempty (t))
    Y = zeros (rows (B), columns (B) * numel (t), "like", real (B));
    return;
  elseif (! isa (A, "gpukronop") && strcmp (__gpulinalg__ ("factor_form", A), "diagonal"))
    Y = exp (full (diag (A)) .* t.') .* B;
    return;
  endif

  C = centred (A, max ([0; abs(t(isfinite (t)))]));
  ## Times on one ray from 0 are reached one from another.
  ray = round (1e6 * arg (t));
  [~, order] = sortrows ([ray, abs(t)]);
  Y = cell (1, numel (t));
  last = [];
  for k = order'
    if (! isfinite (t(k) * (C.centre + C.radius)))
      Y{k} = NaN (size (B), "like", real (B));
    elseif (! isempty (last) && ray(last) == ray(k))
      Y{k} = evolve (C, Y{last}, t(k) - t(last));
    else
      Y{k} = evolve (C, B, t(k));
    endif
    last = k;
  endfor
  Y = horzcat (Y{:});
  ## A real operator may have complex factors or nodes.  Asking it is slower than a product.
  if (isreal (t) && isreal (B) && ! isreal (Y) && isreal (A * B) && isreal (A))
    Y = real (Y);
  endif

endfunction

## C.times (a, b, X) is (a * C + b * I) * X, and C.rate is how fast the powers of C grow.
function C = centred (A, longest_time)

  [C.centre, C.radius, C.direction] = __enclosing_disc__ (A);
  C.rate = C.radius;
  if (! isfinite (C.centre + C.radius))
    return;
  elseif (isa (A, "gpukronop"))
    C.times = __shifted_product__ (A, C.centre);
  else
    if (C.centre != 0)
      A -= C.centre * eye (rows (A));
    endif
    C.times = @(a, b, X) a * (A * X) + b * X;
  endif

  if (isnan (C.direction) && C.radius * longest_time > 16)
    C.rate = min (C.radius, growth_of_powers (C, __probe_vector__ (A)));
  endif
  if (C.rate * longest_time > 1e9)
    error ("gpulinalg:too-large", ["expmv: the norm of T * A is about %.1g, which takes too ", ...
                                   "many products; use expm, or an implicit method"],
           C.rate * longest_time);
  endif

endfunction

## An estimate of  max (norm (C^6)^(1/6), norm (C^7)^(1/7)),  which bounds the
## growth of all powers from the 30th (Al-Mohy and Higham).  It is far below the
## norm if C is far from normal.
function rate = growth_of_powers (C, z)

  growths = zeros (7, 1);
  z_norm = 1;
  for p = 1:7
    z = C.times (1, 0, z / z_norm);
    growths(p) = z_norm = gather_together (norm (z));
    if (z_norm == 0)
      break;
    endif
  endfor
  rate = max (prod (growths(1:6) .^ (1/6)), prod (growths .^ (1/7)));

endfunction

## expm (t * A) * X.  The columns are kept at norm 1, apart from their sizes, so
## that only the result can overflow or underflow.
function X = evolve (C, X, t)

  if (t == 0)
    return;
  endif
  sizes = min (column_norms (X), realmax (underlyingType (X)));
  X ./= sizes + (sizes == 0);
  norms = 1;
  is_on_line = ! isnan (C.direction) && C.radius > 0;
  if (is_on_line)
    z = t * C.direction * C.radius;
    longest = min ([1, 2^16 / abs(real (z)), 2^7 / abs(imag (z))]);
  else
    longest = min (1, 4 / abs (t * C.rate));
  endif

  ## The steps are shares of t.
  left = 1;
  share = longest;
  while (left > 0 && any (sizes != 0 & isfinite (sizes)))
    steps = ceil (left / share * (1 - 1e-6));
    share = left / steps;
    if (is_on_line)
      Y = newton_step (C, X, norms, share * z);
      exponent = share * t * C.centre + abs (real (share * z));
    else
      Y = taylor_step (C, X ./ norms, share * t);
      exponent = share * t * C.centre;
    endif
    new_norms = column_norms (Y);

    ## Newton's errors are relative to the most that any vector could grow, so a
    ## step is repeated, and the next ones shortened, if a column falls far behind that.
    lag = is_on_line * max ([0, -log(max (new_norms(new_norms > 0), eps))]);
    if (lag < 4)
      X = Y;
      norms = new_norms + (new_norms == 0);
      sizes .*= exp (exponent) * new_norms;
      left = (steps - 1) * share;
    endif
    share = min (longest, share * min (4, 2.5 / lag));
  endwhile
  X .*= sizes ./ norms;

endfunction

function norms = column_norms (X)
  norms = double (gather (norm (X, 2, "columns")));
endfunction

## expm (h * C) * X,  for  abs (h) * C.rate <= 4.  Longer steps would save a few
## products, and lose digits to cancellation.
function Y = taylor_step (C, X, h)

  ## Unless the norm bounds their growth, early terms say nothing about later ones.
  least_degree = merge (abs (h) * C.radius < 4.01, 1, 32);
  negligible = eps (underlyingType (X)) / 16;
  Y = X;
  degree = 0;
  do
    for j = degree + (1:4)
      X = C.times (h / j, 0, X);
      Y += X;
    endfor
    degree = j;
    norms = column_norms (X);
  until (degree >= least_degree && ! any (norms > negligible & isfinite (norms)))

endfunction

## exp (z * S - abs (real (z))) * (X ./ norms),  for the Hermitian
## S = C / (direction * radius),  whose eigenvalues lie in [-1, 1].
function Y = newton_step (C, X, norms, z)

  [nodes, weights] = interpolant (z, eps (underlyingType (X)));
  Y = X = X .* (weights(1) ./ norms);
  for j = 2:numel (weights)
    ratio = 2 * weights(j) / weights(j-1);
    X = C.times (ratio / (C.direction * C.radius), -ratio * nodes(j-1), X);
    Y += X;
  endfor

endfunction

## Newton's form of the polynomial that interpolates  exp (z * x - abs (real (z)))
## at Chebyshev points:  the sum of  weights(j) * prod (2 * (x - nodes(1:j-1))).
## It converges like the Chebyshev series, whose coefficients are Bessel functions,
## and is stable in Leja's order, where each node is farthest from those before.
function [nodes, weights] = interpolant (z, tol)

  most = ceil (30 + 2 * abs (imag (z)) + 12 * sqrt (abs (z)));
  count = find (abs (besseli (0:most, z, true)) > tol / 8, 1, "last");
  x = sin (pi * (count-1:-2:1-count)' / (2 * count));
  remainder = exp (real (z) * (x - sign (real (z))) + 1i * imag (z) * x);
  basis = ones (count, 1);
  nodes = weights = zeros (count, 1);
  for j = 1:count
    [~, i] = max (abs (basis));
    nodes(j) = x(i);
    weights(j) = remainder(i) / basis(i);
    remainder -= weights(j) * basis;
    basis .*= 2 * (x - x(i));
  endfor
  weights(abs (weights) < tol / 1e4) = tol / 1e4;  # the next term divides by it

endfunction
