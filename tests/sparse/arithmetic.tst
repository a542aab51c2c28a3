## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Sparse gpuArrays against Octave's own sparse arithmetic.

%!function S = random_sparse (m, n, density, kind = "real")
%!  S = sprandn (m, n, density);
%!  if (strcmp (kind, "complex"))
%!    S += 1i * sprandn (S);
%!  elseif (strcmp (kind, "logical"))
%!    S = S != 0;
%!  endif
%!endfunction

%!shared R, R2, C, C2, B, special
%! rand ("state", 1);
%! randn ("state", 1);
%! R = random_sparse (9, 7, 0.3);
%! R2 = random_sparse (9, 7, 0.4);
%! C = random_sparse (9, 7, 0.3, "complex");
%! C2 = random_sparse (9, 7, 0.5, "complex");
%! B = random_sparse (9, 7, 0.3, "logical");
%! special = sparse ([Inf 0 -2; 0 NaN 0; 3 0 -Inf]);

## Sums

%!testif ; canUseGPU ()
%! for pair = {R, R, C, C, B; R2, C, R, C2, B}
%!   assert_every_form (@plus, 0, pair{:});
%!   assert_every_form (@minus, 0, pair{:});
%! endfor

%!testif ; canUseGPU () # entries that cancel are dropped, and an imaginary part that cancels is gone
%! assert_every_form (@minus, 0, R, R);
%! assert_every_form (@plus, 0, C, conj (C));
%! assert_every_form (@minus, 0, special, special.');

%!testif ; canUseGPU () # no entries, no rows, no columns
%! assert_every_form (@minus, 0, sparse (9, 7), R);
%! assert_every_form (@plus, 0, R, sparse (9, 7));
%! assert_every_form (@plus, 0, sparse (0, 3), sparse (0, 3));

%!testif ; canUseGPU () # a full row and a full column among empty ones, over several tiles of entries
%! n = 2500;
%! S = sparse (7, 1:n, 1:n, n, n);
%! assert_every_form (@minus, 0, S, S.' + sparse (7, 1:2:n, 1:2:n, n, n));

%!testif ; canUseGPU () # a sum is sparse with a diagonal matrix, and full with anything else
%! for other = {eye(9, 7), 2i * eye(9, 7), randn(9, 7), 2, 1i}
%!   assert_every_form (@plus, 0, R, other{1});
%!   assert_every_form (@minus, 0, other{1}, R);
%! endfor
%! assert_every_form (@plus, 0, special, eye (3)(:,[2 3 1]));
%! assert_every_form (@plus, 0, sparse (2), [1 2; 3 4]);

%!testif ; canUseGPU () # 64-bit indices
%! tall = @(i, x) sparse (i, 1, x, 5e9, 1);
%! [i, ~, x] = find (gather (gpuArray (tall ([1 4.9e9], [1 2])) - tall ([1 4e9], [1 3])));
%! assert ([i, x], [4e9 -3; 4.9e9 2]);

## Scaling

%!testif ; canUseGPU ()
%! for s = {2.5, 0, 1 - 2i, true, sparse(3)}
%!   assert_every_form (@mtimes, 4 * eps, R, s{1});
%!   assert_every_form (@mtimes, 4 * eps, s{1}, C);
%!   assert_every_form (@times, 4 * eps, s{1}, B);
%! endfor
%! assert_every_form (@mrdivide, 4 * eps, C, 3i);
%! assert_every_form (@mldivide, 0, 3, R);
%! assert_every_form (@rdivide, 0, R, 3);

%!testif ; canUseGPU () # missing entries stay zero against Inf and NaN, and those that underflow are dropped
%! for s = [Inf, NaN, 0]
%!   assert_every_form (@mtimes, 0, special, s);
%!   assert_every_form (@mrdivide, 0, special, s);
%!   assert_every_form (@(S) nnz (S * s), 0, C);
%! endfor
%! assert_every_form (@mtimes, 0, sparse ([1e-200 1]), 1e-200);

%!testif ; canUseGPU () # a sparse scalar leaves other kinds as they are
%! assert_every_form (@mtimes, 0, sparse (2), [1 2; 3 4]);
%! assert_every_form (@mtimes, 0, diag ([1 2]), sparse (2));
%! assert_every_form (@mtimes, 0, sparse (2), 3);

%!testif ; canUseGPU () # a sparse divisor, as in rho / trace (rho)
%! dividends = {R, C, R != 0, [1 2; 0 4], sparse(3)};
%! divisors = {sparse(2), sparse(4i), sparse(0), sparse(true)};
%! assert_on_device ({@mrdivide, @(a, b) b \ a}, dividends, divisors, 4);
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for a = {3, diag([1 2]), eye(2)(:,[2 1])}
%!   assert_same (gpuArray (a{1}) / sparse (2), a{1} / sparse (2));
%!   assert_same (gpuArray (sparse (2)) \ a{1}, sparse (2) \ a{1});
%! endfor

%!testif ; canUseGPU () # diagonal factors and divisors, with a zero among their values
%! assert_every_form (@mtimes, 4 * eps, diag (0:8), C);
%! assert_every_form (@mtimes, 4 * eps, R, diag (1i * (0:6)));
%! assert_every_form (@mtimes, 0, special, diag ([0 2 Inf]));
%! assert_every_form (@mldivide, 4 * eps, diag (0:8), R);
%! assert_every_form (@mrdivide, 4 * eps, C, diag (0:6));

%!testif ; canUseGPU ()
%! assert_every_form (@ne, 0, tril (C), C);
%! assert_every_form (@times, 4 * eps, R, C2);
%! assert_every_form (@times, 4 * eps, full (C2), R);

## Element by element, with full operands and with other sparse ones

%!testif ; canUseGPU ()
%! F = round (2 * full (R2));
%! for f = {@times, @rdivide, @max, @min, @lt, @ge, @eq, @ne, @and, @or, @xor, @mod}
%!   for other = {F, sparse(F), 0, -1}
%!     assert_every_form (f{1}, 4 * eps, round (2 * R), other{1});
%!   endfor
%!   assert_every_form (f{1}, 4 * eps, F, round (2 * R));
%! endfor
%! assert_every_form (@(r, S) r ./ diag (S), 4 * eps, (1:7)', C2 + speye (9, 7));
%! assert_every_form (@times, 0, special, [1, Inf, 1; NaN, 1, 1; 1, 1, 0]);
%! assert_every_form (@max, 0, sparse ([1i, 2, 0]), 1);
%! for f = {@(S) 1 ./ S, @(S) 2 .^ S, @(S) S .^ -1, @(S) S .^ 0, @not, @cos}
%!   assert_every_form (f{1}, 4 * eps, R);
%! endfor

%!testif ; canUseGPU () && compare_versions (OCTAVE_VERSION (), "11", ">=") # vectors broadcast
%! for f = {@plus, @times, @rdivide, @lt, @or}
%!   for v = {(1:9)', 0:6, sparse(1:7)}
%!     assert_every_form (f{1}, 4 * eps, R, v{1});
%!     assert_every_form (f{1}, 4 * eps, v{1}, R);
%!   endfor
%! endfor
%! G = gpuArray (speye (1e4));
%! assert (extra_device_bytes (@() G ./ sum (G)) < 1e6);

## Products

%!testif ; canUseGPU () # one column, a few, and a panel
%! for k = [1 3 6]
%!   X = randn (7, k);
%!   for pair = {R, R, C, C, B; X, X + 1i, X, X + 1i, X > 0}
%!     assert_every_form (@mtimes, 1e-14, pair{:});
%!     assert_every_form (@mtimes, 1e-14, pair{2}.', pair{1}.');
%!   endfor
%! endfor

%!testif ; canUseGPU ()
%! for pair = {R, R, C, C, B; R2, C2, R2, C2, B}
%!   assert_every_form (@(A, B) A * B.', 1e-14, pair{:});
%!   assert_every_form (@(A, B) A' * B, 1e-14, pair{:});
%! endfor

%!testif ; canUseGPU () # on the emulator these have too many terms for one call of the library
%! assert_every_form (@mtimes, 1e-14, random_sparse (60, 50, 0.6, "complex"),
%!                    sprandn (50, 40, 0.6));
%! banded = spdiags (ones (300, 11), -3:7, 300, 300);
%! assert_every_form (@mtimes, 0, banded, banded);

%!testif ; canUseGPU () # products that cancel, have no terms, or are empty
%! assert_every_form (@mtimes, 0, sparse ([1 1; 1 2]), sparse ([1 2; -1 -1]));
%! assert_every_form (@mtimes, 0, sparse ([1 0; 2 0]), sparse ([0 0; 3 4]));
%! assert_every_form (@mtimes, 0, sparse (4, 9), R);
%! assert_every_form (@mtimes, 0, sparse (4, 9), ones (9, 2));
%! assert_every_form (@mtimes, 0, sparse (4, 0), ones (0, 2));
%! assert_every_form (@mtimes, 0, R, ones (7, 0));
%! assert_every_form (@mtimes, 0, sparse ([1 2]), [3; 4]);
%! assert_every_form (@mtimes, 0, sparse ([1; 2]), [3 4]);

%!testif ; canUseGPU () # Inf and NaN meet only the stored entries
%! for X = {[1; Inf; 1], repmat([1 NaN; Inf 1; 1 1], 1, 3), complex([1; Inf; 1], 2)}
%!   assert_every_form (@mtimes, 0, sparse ([1 0 2; 0 3 0; 0 0 0]), X{1});
%! endfor
%! assert_every_form (@mtimes, 0, special, [1; 0; 2]);
%! assert_every_form (@mtimes, 0, special, special);

%!testif ; canUseGPU () # more columns than a grid has
%! S = sparse ([1 0; 2 3]);
%! X = reshape (1:140000, 2, []);
%! assert_same (gpuArray (S) * X, S * X);

%!testif ; canUseGPU () # what was prepared for a matrix is not used once it has changed
%! G = gpuArray (R);
%! x = (1:7)';
%! assert_same (G * x, R * x, 1e-14);
%! G *= 2;
%! assert_same (G * x, 2 * R * x, 1e-14);

## Functions

%!testif ; canUseGPU ()
%! for f = {@uminus, @uplus, @conj, @real, @imag, @abs, @double, @full, @sparse, @nnz}
%!   for S = {R, C, B, sparse(2, 3)}
%!     assert_every_form (f{1}, 4 * eps, S{1});
%!   endfor
%! endfor

%!testif ; canUseGPU ()
%! for f = {@sqrt, @sign, @round, @sin, @tanh, @isnan, @isinf, @(S) S > 0, ...
%!          @(S) S <= -1, @(S) S != 0, @(S) S == 3}
%!   assert_every_form (f{1}, 4 * eps, R);
%!   assert_every_form (f{1}, 4 * eps, special);
%! endfor
%! assert_every_form (@logical, 0, R);
%! assert_every_form (@(S) S .^ 2, 4 * eps, C);

%!test
%! for A = {full(R), full(C), full(B), single(full (C)), full(R(:,1)), full(R(1,:)), 5, ...
%!          zeros(0, 3), zeros(3), diag([1 0 2i]), eye(2, 5), eye(5, 2), eye(4)(:,[2 3 4 1]), ...
%!          full(special), full(sprand (70, 90, 0.5))}
%!   assert_every_form (@sparse, 0, A{1});
%! endfor

%!testif ; canUseGPU ()
%! for k = [-8 -2 0 1 6]
%!   for f = {@(S) diag (S, k), @(S) tril (S, k), @(S) triu (S, k)}
%!     assert_every_form (f{1}, 0, C2);
%!   endfor
%! endfor
%! assert_every_form (@diag, 0, B);
%! assert_every_form (@diag, 0, C2(:,1));
%! assert_every_form (@diag, 0, R2(1,:));

%!testif ; canUseGPU ()
%! for f = {@sum, @(S) sum (S, 1), @(S) sum (S, 2), @(S) norm (S, "fro"), @(S) norm (S, 1), ...
%!          @(S) norm (S, Inf)}
%!   for S = {R, C, R2(:,1), C2(1,:), sparse(2, 3)}
%!     assert_every_form (f{1}, 1e-14, S{1});
%!   endfor
%! endfor
%! assert_every_form (@sum, 0, B);
%! assert_every_form (@sum, 0, special);
%! assert_every_form (@norm, 1e-14, 1e200 * C2(:,1));
%! assert_every_form (@trace, 1e-14, C2(1:7,:));

%!function k = position_of (f, varargin)
%!  [~, k] = f (varargin{:});
%!endfunction

%!testif ; canUseGPU () # a missing entry counts as 0, and the first of equals wins
%! ties = sparse ([-1, 2, 0, -3; 0, 2, 0, -3; -1, 1, 0, -4]);
%! for S = {R, C, B, ties, sparse([1, 1i, -1; -1i, -1, 1i]), ties(1,:), ties(:,1)}
%!   for dim = 1:2
%!     for f = {@any, @all, @mean, @sumsq}
%!       assert_every_form (@(S) f{1} (S, dim), 1e-14, S{1});
%!     endfor
%!     for f = {@max, @min}
%!       assert_every_form (@(S) f{1} (S, [], dim), 0, S{1});
%!       assert_every_form (@(S) position_of (f{1}, S, [], dim), 0, S{1});
%!     endfor
%!   endfor
%! endfor
%! for f = {@max, @min, @any, @all, @mean}
%!   assert_every_form (f{1}, 0, [special, NaN(3, 1)]);
%!   assert_every_form (f{1}, 0, sparse (1, 3));
%! endfor

%!testif ; canUseGPU ()
%! V = reshape (0:14, 5, 3);
%! for X = {V, V + 1i * (V > 7), V > 3, [V(1:4,:); NaN, Inf, 1], V(1,:)}
%!   for d = {[-1, 0, 2], [2; -4; 1], [1, 0, 1], [-9, 0, 9], -1:1}
%!     for s = [5, 5; 5, 6; 6, 5; 3, 9; 9, 3; 1, 1; 7, 7]'
%!       assert_every_form (@(V) spdiags (V, d{1}, s(1), s(2)), 0, X{1});
%!     endfor
%!   endfor
%! endfor
%! assert_every_form (@(V) spdiags (V, [0, 0], 2, 2), 0, [1, -1; 2, 3]);
%! assert_every_form (@(x) spdiags (x, 0, 1, 2), 0, 7);
%! G = gpuArray (V);
%! assert (downloaded_by (@() spdiags (G, -1:1, 5, 5)), 0);

## What the device leaves to the host

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for f = {@(S) S + sparse (1), @(S) S .* [1 Inf 1; 1 1 1; 1 1 1], @(S) S .^ 0, @(S) S >= 0, ...
%!          @(S) (1i * S) * [1; 2; 3], @(S) S * eye (3, 2), @(S) diag (S, 5), @(S) sum (S, 3), ...
%!          @(S) norm (S, 1), @cos, @(S) S .* sparse (0), @(S) S .^ 0.5}
%!   assert_same (f{1} (gpuArray (special)), f{1} (special));
%! endfor

%!error <nonconformant arguments \(op1 is 9x7, op2 is 9x7\)> gpuArray (R) * R
%!error <nonconformant arguments \(op1 is 9x7, op2 is 7x9\)> gpuArray (R) + R.'
%!error <nonconformant arguments \(op1 is 9x7, op2 is 2x2\)> gpuArray (R) * eye (2)
%!error <binary operator '\*' not implemented> gpuArray (R) * single (2)
