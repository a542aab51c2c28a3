## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Multiplying by Kronecker operators: every kind of pass, and how they combine.

## Each term is a cell of factors.  One that is too large to form is applied a
## factor at a time.
%!function Y = expected_product (scales, terms, X)
%!  Y = 0;
%!  for t = 1:numel (terms)
%!    if (rows (X) <= 256)
%!      Z = formed_kron (terms{t}{:}) * double (X);
%!    else
%!      Z = double (X);
%!      for A = fliplr (terms{t})
%!        Z = full (double (A{1}) * reshape (Z, columns (A{1}), [])).';
%!      endfor
%!      Z = reshape (Z, columns (X), []).';
%!    endif
%!    Y += scales(t) * Z;
%!  endfor
%!endfunction

## With the columns of X side by side, or interleaved as they are in X * K.
%!function check_sum (scales, terms, type = 1, count = 1, interleaved = false)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  K = scales(1) * gpukronop (terms{1}{:});
%!  for t = 2:numel (terms)
%!    K += scales(t) * gpukronop (terms{t}{:});
%!  endfor
%!  X = random_of_type (columns (K), count, type);
%!  expected = expected_product (scales, terms, X);
%!  if (any (cellfun ("isclass", [terms{:}, {X}], "single")))
%!    expected = single (expected);
%!  endif
%!  if (interleaved)
%!    Y = (gpuArray (X.') * K.').';
%!  else
%!    Y = gpuArray (K) * X;
%!  endif
%!  assert (isgpuarray (Y));
%!  Y = gather (Y);
%!  assert ({class(Y), size(Y), issparse(Y)}, {class(expected), size(expected), false});
%!  assert (norm (Y - expected, "fro") <= 100 * eps (class (Y)) * norm (expected, "fro"),
%!          "wrong product with %s", disp (K));
%!endfunction

%!function check_dense (m, n, type = 1, varargin)
%!  factors = arrayfun (@(m, n) random_of_type (m, n, type), m, n, "UniformOutput", false);
%!  check_sum (1, {factors}, type, varargin{:});
%!endfunction

%!function factors = among_identities (orders, at, varargin)
%!  factors = arrayfun (@eye, orders, "UniformOutput", false);
%!  factors(at) = varargin;
%!endfunction

%!test # one to twelve factors of mixed kinds, shapes and types
%! rand ("state", 1);
%! randn ("state", 1);
%! for count = repmat (1:12, 1, 2)
%!   largest = max (2, floor (200 ^ (1 / count)));
%!   m = randi (largest, 1, count);
%!   n = merge (rand (1, count) < 0.7, m, randi (largest, 1, count));
%!   types = merge (rand (1, count + 1) < 1 / count, randi (4, 1, count + 1), 1);
%!   factors = arrayfun (@random_factor, m, n, types(2:end), "UniformOutput", false);
%!   check_sum (randn (), {factors}, types(1), randi (3), rand () < 0.4);
%! endfor

%!test # several tiles and passes, with and without powers of two
%! randn ("state", 2);
%! for orders = {repmat(2, 1, 13), [3, 8, 8, 8, 8], [2, 16, 16, 16], [5, 37, 7, 6], [65, 70], [128, 3, 17]}
%!   check_dense (orders{1}, orders{1});
%! endfor
%! for type = 2:4
%!   check_dense ([9, 16, 32], [9, 16, 32], type);
%! endfor
%! check_dense ([18, 19], [18, 19], 1, 21, true);

%!test # factors that shrink, grow, and both
%! randn ("state", 3);
%! check_dense ([2, 40, 9, 1], [33, 3, 9, 7]);
%! check_dense ([1, 100, 20], [120, 1, 21], 3);
%! check_dense ([32, 16], [16, 64], 1, 8);
%! check_dense ([3, 2, 3, 2, 3, 2, 3], [2, 3, 2, 3, 2, 3, 2], 1, 2, true);

%!test # entries move in pairs only where every tile's are even, and each keeps its own weight
%! randn ("state", 9);
%! for type = 1:2
%!   check_dense ([3, 35], [3, 34], type, 41);
%!   check_dense ([3, 34], [3, 35], type, 41);
%!   check_sum (1, {{randn(20), eye(301)}}, type, 2);
%!   check_sum ([2, 3], {{randn(20), diag(randn (302, 1))}, {randn(20), diag(randn (302, 1))}}, type);
%! endfor

%!test # a large factor first, last, in the middle and over few inner entries
%! randn ("state", 4);
%! for sizes = {[3, 129; 3, 130], [131, 3; 129, 3], [2, 20, 33; 2, 130, 33], [9, 129, 3; 9, 4, 3]}
%!   check_dense (sizes{1}(1,:), sizes{1}(2,:));
%! endfor
%! L = tril (randn (130));
%! check_sum ([2, 1i, -3], {{L, eye(2), eye(2)}, {eye(2), L', eye(2)}, {magic(4), L}}, 3);

%!test # sparse factors, permutations and diagonals, small and large
%! rand ("state", 5);
%! randn ("state", 5);
%! [S, P, D] = deal (sprandn (40, 35, 0.1), eye (33)(:,randperm (33)), diag (randn (34, 1)));
%! d = diag ([2, -3i]);
%! for factors = {{S, D}, {D, 1i * S', d}, {P, S}, {d, P', magic(3)}, {D, D}, {magic(3), D, [1, 2]}, ...
%!                {sparse(40, 40), d}, {d, randn(129, 2), d}, repmat({d, eye(2)}, 1, 6)}
%!   check_sum (-2, factors, randi (4), 2, rand () < 0.5);
%! endfor

%!test # sparse terms share a pass, with diagonals and shifts, also if there are many
%! rand ("state", 6);
%! randn ("state", 6);
%! T = @(n) sprandn (n, n, 3 / n);
%! terms = {{T(33), eye(40)}, {eye(33), T(40)}, {diag(randn (1320, 1))}, {eye(33), eye(40)}, ...
%!          {diag(1:33), eye(40)}, {T(1320)}};
%! check_sum (1:6, terms);
%! check_sum (1i + (1:12), [terms, terms], 2, 2, true);
%! check_sum (1:8, [terms, {{randn(33), eye(40)}, {T(33), T(40)}}]);

%!test # a chain, with terms of one to three neighbours and one that closes the ring
%! randn ("state", 7);
%! orders = repmat (2, 1, 13);
%! terms = {among_identities(orders, [1, 13], randn (2), randn (2)), among_identities(orders, [])};
%! for k = 1:13
%!   at = k:min (k + mod (k, 3), 13);
%!   terms{end+1} = among_identities (orders, at, num2cell (randn (2, 2, numel (at)), 1:2){:});
%! endfor
%! check_sum (1:15, terms);

%!test # sums of terms that cut the vector in different ways
%! rand ("state", 8);
%! randn ("state", 8);
%! cuts = {[2, 3, 4, 5], [5, 4, 3, 2], [6, 20], [120], [2, 2, 2, 15], [3, 40], [10, 1, 12]};
%! for trial = 1:8
%!   terms = {};
%!   for orders = cuts(randi (numel (cuts), 1, merge (trial == 1, 30, randi ([2, 5]))))
%!     at = unique (randi (numel (orders{1}), 1, randi (2)));
%!     terms{end+1} = among_identities (orders{1}, at, arrayfun (@(n) random_factor (n, n, 1), orders{1}(at),
%!                                                               "UniformOutput", false){:});
%!   endfor
%!   check_sum (1 + rand (size (terms)), terms, randi (4), randi (3), trial > 5);
%! endfor

%!test # empty factors and operands
%! for sizes = {[0, 2; 3, 2], [2, 3; 0, 2], [0, 2; 2, 0]}
%!   check_dense (sizes{1}(1,:), sizes{1}(2,:), 2, 2);
%! endfor
%! check_dense ([2, 3], [2, 3], 1, 0);

%!test # operands as they are typed, and where the result lives
%! [A, B] = deal ([1, 2; 3, 4], [0, 1, 2; 1, 0, 1]);
%! [K, F] = deal (gpukronop (int8 (A), B), kron (A, B));
%! for X = {(1:6)', eye(6), speye(6), eye(6)(:,6:-1:1), magic(6) > 9, int16(magic (6)), ones(6, 2, 2)}
%!   assert (full (K * X{1}), F * full (double (X{1}(:,:))));
%! endfor
%! assert ((1:4) * K, (1:4) * F);
%! assert (gpukronop (1:3, B > 0) * ones (9, 1), [12; 12]);
%! assert_same (K * gpuArray (1i * magic (6))', F * (1i * magic (6))');
%! assert_same (gpukronop (gpuArray (1i * A)', B) * (1i * (1:6)'), kron (A', B) * (1:6)');

%!test # Inf and NaN spoil no other column
%! Y = gpukronop (ones (3), ones (5)) * [ones(15, 1), [Inf; ones(14, 1)], NaN(15, 1)];
%! assert (Y, repmat ([15, Inf, NaN], 15, 1));

%!test # the work space is at most two vectors, and shrinking factors go first
%! x = ones (130 * 40, 1, "gpuArray");
%! S = gpuArray (spdiags (ones (130, 2), 0:1, 130, 130));
%! K = gpukronop (S, S(1:40,1:40));
%! K += 2 * K;
%! K * x;
%! assert (extra_device_bytes (@() K * x) <= 2 * sizeof (x));
%! for K = {gpukronop(gpuArray (ones (1, 130)), ones (40)), gpukronop(S(1,:), S(:,1:40)), gpukronop(S(:,1:40), S(1,:))}
%!   assert (extra_device_bytes (@() K{1} * x) < sizeof (x) / 2);
%! endfor

%!testif ; canUseGPU () # host factors are uploaded once, and products do not synchronise
%! K = gpukronop (magic (3), magic (4));
%! x = K * ones (12, 1, "gpuArray");
%! before = __gpulinalg__ ("traffic");
%! x = K * (K * x);
%! assert (__gpulinalg__ ("traffic"), before);

%!error <operator \*: nonconformant arguments \(op1 is 4x4, op2 is 3x1\)>
%! gpukronop (eye (2), magic (2)) * ones (3, 1);
%!error id=Octave:nonconformant-args ones (1, 3, "gpuArray") * gpukronop (eye (2), magic (2))
%!error <must be numeric or logical, not cell> gpukronop (magic (2)) * {1; 2}
%!error id=gpulinalg:out-of-memory gpukronop (repmat ({ones(100, 1)}, 1, 7){:}) * [1, 2]
