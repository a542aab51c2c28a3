## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{matrices} =} application_matrices ()
## A row of sparse matrices with the difficulties of those from applications.
##
## Seven are generated, the same on every call.  The Matrix Market files in the
## folder that @env{GPULINALG_MATRICES} names, if it is set, come after them.
## @end deftypefn

function matrices = application_matrices ()

  rand ("state", 1);
  randn ("state", 1);
  matrices = {circuit(1400), power_network(1500), stiffness(5), convection(30), ...
              linear_program(110, 235), acoustics(21), mostly_empty(1500)};

  folder = getenv ("GPULINALG_MATRICES");
  if (! isempty (folder))
    files = glob (fullfile (folder, "*.mtx"));
    if (isempty (files))
      error ("application_matrices: GPULINALG_MATRICES holds no .mtx file");
    endif
    matrices = [matrices, cellfun(@read_matrix_market, files', "UniformOutput", false)];
  endif

endfunction

## Values of either sign, whose moduli fall from 1 through so many decades.
function v = graded_values (count, decades)
  v = sign (randn (count, 1)) .* 10 .^ (-decades * rand (count, 1));
endfunction

## One row and one column that are three quarters full among short ones, twelve
## zeros on the diagonal, and some entries near underflow.
function A = circuit (n)

  long = ceil (0.75 * n);
  i = [randi(n, 3 * n, 1); repmat(n, long, 1); randperm(n, long)'; (1:n)'];
  j = [randi(n, 3 * n, 1); randperm(n, long)'; repmat(n - 1, long, 1); (1:n)'];
  v = graded_values (numel (i), 9);
  v(1:50:3*n) = graded_values (numel (1:50:3*n), 305);
  A = sparse (i, j, v, n, n);
  A(sub2ind ([n, n], 100:100:1200, 100:100:1200)) = 0;

endfunction

## A symmetric pattern of ones: a tree with a few more edges, numbered at random.
## Twin leaves make it singular.
function A = power_network (n)

  parents = max (1, (2:n) - randi (30, 1, n - 1));
  extra = randi (n - 40, 1, n / 2);
  A = sparse ([2:n, extra], [parents, extra + randi(40, size (extra))], 1, n, n);
  A = spones (A + A' + speye (n));
  A(n,:) = A(n-1,:);
  A(:,n) = A(:,n-1);
  p = randperm (n);
  A = A(p,p);

endfunction

## Positive definite, with up to 108 entries in a row and a condition number near
## 1e10: four unknowns in unlike units at each point of an m by m by m grid.
function A = stiffness (m)

  line = spdiags (ones (m, 3), -1:1, m, m);
  [i, j] = find (tril (kron (line, line, line, ones (4)), -1));
  n = 4 * m^3;
  coupling = sparse (i, j, rand (size (i)), n, n);
  coupling += coupling';
  units = diag (10 .^ (1 + 4.5 * rand (n, 1)));
  A = units * (diag (1.01 * sum (coupling)) - coupling) * units;
  A = (A + A') / 2;

endfunction

## Unsymmetric, with a full diagonal, and singular to working precision: flow
## over an m by m grid, with coefficients that fall through many decades.
function A = convection (m)

  T = spdiags (ones (m, 1) * [-1.9, 2, -0.1], -1:1, m, m);
  A = kron (T, speye (m)) + kron (speye (m), T');
  A = diag (logspace (3, -13, m^2)) * A;

endfunction

## Rectangular: columns of uneven lengths beside an identity of slack variables.
function A = linear_program (m, n)

  A = sparse_with_lengths (m, ceil (20 * rand (1, n - m) .^ 2));
  A = [speye(m), spfun(@(v) 1e3 * graded_values (numel (v), 7), A)];

endfunction

## Complex, indefinite and not Hermitian, with a full diagonal: the Helmholtz
## equation on an m by m grid, absorbing in places.
function A = acoustics (m)

  T = spdiags (ones (m, 1) * [64, -109, 64], -1:1, m, m);
  absorption = 38i * rand (m^2, 1) .* (rand (m^2, 1) < 0.3);
  A = kron (T, speye (m)) + kron (speye (m), T) - diag (sparse (absorption));

endfunction

## Symmetric with a zero diagonal, and nine tenths of its rows and columns empty.
function A = mostly_empty (n)

  used = randperm (n, n / 10);
  ends = used(randi (numel (used), 2, n / 4));
  A = tril (sparse (max (ends), min (ends), rand (1, n / 4), n, n), -1);
  A += A';

endfunction
