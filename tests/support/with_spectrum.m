## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{A} =} with_spectrum (@var{kind}, @var{m}, @var{n}, @var{type})
## @deftypefnx {} {@var{A} =} with_spectrum (@var{kind}, @var{n}, "hermitian", @var{type})
## A random matrix, of a @var{type} as in @code{random_of_type}, whose singular
## values are @qcode{"even"}, @qcode{"graded"} down to eps, @qcode{"clustered"},
## @qcode{"deficient"} (half of them 0), @qcode{"zero"}, or even and so
## @qcode{"huge"} or @qcode{"tiny"} that their squares are out of range.
## @end deftypefn

function A = with_spectrum (kind, m, n, type)

  is_hermitian = ischar (n);
  n = merge (is_hermitian, m, n);
  k = min (m, n);
  [U, ~] = qr (random_of_type (m, k, type), 0);
  [V, ~] = qr (random_of_type (n, k, type), 0);
  even = linspace (2, 1, k);
  switch (kind)
    case "even"
      s = even;
    case "graded"
      s = eps (class (U)) .^ ((0:k-1) / k);
    case "clustered"
      s = 1 + mod (1:k, 2) + (1:k) * eps (class (U));
    case "deficient"
      s = even .* (1:k <= k / 2);
    case "zero"
      s = 0 * even;
    case "huge"
      s = even * realmax (class (U)) ^ 0.75;
    case "tiny"
      s = even * realmin (class (U)) ^ 0.7;
  endswitch
  if (is_hermitian)
    A = (U .* s .* (-1) .^ (1:k)) * U';
    A = (A + A') / 2;
  else
    A = (U .* s) * V';
  endif

endfunction
