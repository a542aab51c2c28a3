## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{list} =} hard_matrices (@var{family}, @var{n}, @var{type})
## Matrices on which numerical code tends to fail, each in a row with its name.
##
## @var{family} is @qcode{"square"}, @qcode{"hermitian"}, @qcode{"triangular"},
## @qcode{"tall"} or @qcode{"wide"}, and @var{n} the shorter side.  @var{type} is
## that of @code{random_of_type}.  The difficulties scale with its precision.
## @end deftypefn

function list = hard_matrices (family, n, type)

  precision = class (random_of_type (0, 0, type));
  format = struct ("eps", double (eps (precision)), "tiny", double (realmin (precision)),
                   "huge", double (realmax (precision)),
                   "random", @(m, n) random_of_type (m, n, 1 + 2 * (type > 2)));
  switch (family)
    case "square"
      list = [general(n, n, format); square(n, format)];
    case "hermitian"
      list = hermitian (n, format);
    case "triangular"
      list = triangular (n, format);
    case "tall"
      list = [general(3 * n, n, format); fits(20 * n, format)];
    case "wide"
      list = [general(2 * n, n, format); fits(20 * n, format)];
      list(:,2) = cellfun (@ctranspose, list(:,2), "UniformOutput", false);
  endswitch
  list(:,2) = cellfun (@(A) cast (full (A), precision), list(:,2), "UniformOutput", false);

endfunction

## A column that falls geometrically from 1 to LAST.
function d = grades (n, last)
  d = last .^ linspace (0, 1, n)';
endfunction

function Q = orthonormal (m, n, format)
  [Q, ~] = qr (format.random (m, n), 0);
endfunction

function list = general (m, n, format)

  u = format.eps;
  B = format.random (m, n) + 2 * sqrt (n) * eye (m, n);
  [U, V] = deal (orthonormal (m, n, format), orthonormal (n, n, format));
  with_values = @(s) U * diag (s) * V';
  integers = @(m, n) round (3 * format.random (m, n));
  units = grades (n, u ^ 0.85)(randperm (n))';
  repeated = B(:,[1:n-1, 2]);
  list = {"rows that shrink", grades(m, u ^ 0.85) .* B
          "rows that grow", flipud(grades (m, u ^ 0.85) .* B)
          "two heavy rows", [u ^ -0.9 * B(1:2,:); B(3:end,:)]
          "columns that shrink", B .* grades(n, u ^ 0.85)'
          "columns that grow", B .* flipud(grades (n, u ^ 0.85))'
          "rows and columns graded", grades(m, u ^ 0.4) .* B .* grades(n, u ^ 0.4)'
          "columns in unlike units", B .* units
          "columns in wildly unlike units", B .* units .^ 3.5 / sqrt(u) ^ 3
          "a large offset", B + u ^ -0.6
          "condition 1 / sqrt (eps)", with_values(grades (n, sqrt (u)))
          "condition 0.01 / eps", with_values(grades (n, 100 * u))
          "condition 1 / eps", with_values(grades (n, u))
          "condition 100 / eps", with_values(grades (n, u / 100))
          "one small singular value", with_values([ones(n - 1, 1); 100 * u])
          "a zero column", B .* ((1:n) != 2)
          "a repeated column", repeated
          "a repeated column among unlike units", repeated .* units .^ 0.9
          "half the rank", integers(m, fix (n / 2)) * integers(fix (n / 2), n)
          "all ones", ones(m, n)
          "near underflow", B * (format.tiny / u)
          "near overflow", B * (format.huge * u)};

endfunction

## Design matrices of regressions.
function list = fits (m, format)

  x = linspace (0, 1, m)';
  stamps = format.eps ^ -0.58 * (1 + x * format.eps ^ 0.21);
  group = mod ((1:m)', 2);
  list = {"a line through time stamps", [x .^ 0, stamps]
          "the same with one group too many", [x .^ 0, group, 1 - group, stamps]
          "a cubic in large units", (x * format.eps ^ -0.28) .^ (0:3)
          "a polynomial of high degree", x .^ (0:fix (-0.5 * log (format.eps)))};

endfunction

function list = square (n, format)

  Q = orthonormal (n, n, format);
  small = min (n, 12);  # the entries of some grow too fast for more
  list = {"far from normal", Q * (eye (n) + diag (ones (n - 1, 1), 1) * format.eps ^ (-0.8 / n)) * Q'
          "singular through L alone", flipud(gallery ("triw", n)') + format.eps ^ 2
          "chebspec", gallery("chebspec", n)
          "frank", gallery("frank", n)
          "growth in LU", [gallery("triw", small)(1:end-1,:)', ones(small, 1)]
          "grcar", gallery("grcar", n)
          "invol", gallery("invol", min (n, 8))
          "lotkin", gallery("lotkin", n)
          "magic", magic(n)
          "vander", vander(linspace (0, 1, n))};

endfunction

function list = hermitian (n, format)

  u = format.eps;
  B = format.random (n, n);
  [indefinite, definite] = deal (B + B', B * B' + n * eye (n));
  Q = orthonormal (n, n, format);
  with_values = @(s) Q * diag (s) * Q';
  graded = @(A, d) d .* A .* d';
  T = full (gallery ("tridiag", n));
  ends = diag ([1; zeros(n - 2, 1); 1]);
  t = linspace (0, 1, n);
  list = {"graded downwards", graded(definite, grades (n, u ^ 0.4))
          "graded upwards", graded(definite, flipud (grades (n, u ^ 0.4)))
          "in unlike units", graded(definite, grades (n, u ^ 0.4)(randperm (n)))
          "graded beyond 1 / eps", graded(definite, flipud (grades (n, u ^ 0.9)))
          "graded and indefinite", graded(indefinite, flipud (grades (n, u ^ 0.3)))
          "a penalty at the ends", T + u ^ -0.75 * ends
          "a penalty beyond 1 / eps", T + u ^ -1.9 * ends
          "a large shift", indefinite + u ^ -0.6 * eye(n)
          "a large offset", indefinite + u ^ -0.6
          "condition 0.01 / eps", with_values(grades (n, 100 * u))
          "condition 1 / eps", with_values(grades (n, u))
          "condition 100 / eps", with_values(grades (n, u / 100))
          "a graph's Laplacian", T - ends
          "a smooth kernel", exp(-(t - t') .^ 2)
          "near underflow", definite * (format.tiny / u)
          "near overflow", definite * (format.huge * u)
          "hilb", hilb(n)
          "moler", gallery("moler", n)
          "pascal", pascal(min (n, 16))
          "prolate", gallery("prolate", n, 0.1)
          "wilkinson", wilkinson(n)};
  list(:,2) = cellfun (@(A) (A + A') / 2, list(:,2), "UniformOutput", false);

endfunction

## Upper and lower ones in turn.
function list = triangular (n, format)

  list = general (n, n, format);
  list(:,2) = cellfun (@(A) triu (qr (A)), list(:,2), "UniformOutput", false);
  growth = @(condition) eye (n) - (condition ^ (1 / n) - 1) * triu (ones (n), 1);
  list = [list
          {"random", triu(format.random (n, n))
           "unit, of condition 1 / sqrt (eps)", growth(format.eps ^ -0.5)
           "unit, of condition 1000 / eps", growth(1000 / format.eps)
           "unit and bidiagonal", eye(n) + diag(ones (n - 1, 1), 1) * format.eps ^ (-1.5 / n)
           "kahan", gallery("kahan", n, merge (n > 50, 1.2, 0.3))}];
  list(2:2:end,2) = cellfun (@transpose, list(2:2:end,2), "UniformOutput", false);

endfunction
