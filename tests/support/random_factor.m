## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} random_factor (@var{m}, @var{n}, @var{type})
## A matrix of a random kind, with a @var{type} of @code{random_of_type} as far
## as that kind has it.  If it is square it is well conditioned.
## @end deftypefn

function A = random_factor (m, n, type)

  A = random_of_type (m, n, type) / (8 * sqrt (max (m, 1))) + eye (m, n);
  switch (randi (merge (m == n, 10, 7)))
    case 1
      A = sparse (double (A) .* (rand (m, n) < 4 / n | eye (m, n)));
    case 2
      A = tril (A);
    case 3
      A = diag (A(1:m+1:m*min (m, n)), m, n);
    case 8
      A = eye (m)(randperm (m),:);
    case 9
      A = eye (m);
    case 10
      A = speye (m);
  endswitch

endfunction
