## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Permutations and sparse transposition against Octave's indexing.

%!function check_sides (A, G)
%!  p = randperm (rows (A));
%!  q = randperm (columns (A));
%!  assert_same (gpuperm (G, p, ":"), A(p,:));
%!  assert_same (gpuperm (G, ":", q), A(:,q));
%!  assert_same (gpuperm (G, gpuArray (p), q'), A(p,q));
%!  B = A;
%!  B(p,q) = A;
%!  assert_same (gpuperm (G, p, q, "inverse"), B);
%!endfunction

%!function check_storages (A)
%!  check_sides (A, A);
%!  check_sides (A, stored_transposed (A));
%!endfunction

%!function id = error_of (action)
%!  try
%!    action ();
%!    id = "none";
%!  catch failure
%!    id = failure.identifier;
%!  end_try_catch
%!endfunction

## Every type, sparse and full, on awkward sizes.
%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! rand ("state", 1);
%! for s = [1, 1; 1, 9; 9, 1; 0, 3; 3, 0; 37, 21; 3, 700; 2100, 2]'
%!   S = sparse (rand (s') .* (rand (s') < 0.3));
%!   F = full (S);
%!   for A = {S, S * (1+2i), S != 0, F, F * (1+2i), F != 0, single(F), single(F * 1i)}
%!     check_storages (A{1});
%!   endfor
%! endfor

## Lengths at the edges of each sorting method, between empty and short lines.
%!test
%! rand ("state", 2);
%! lengths = [0, 1, 2, 31, 32, 33, 48, 49, 63, 64, 65, 127, 128, 129, 257, 512, ...
%!            513, 1025, 4096, 4097, 5000, zeros(1, 300), repmat(128, 1, 20)];
%! A = sparse_with_lengths (5000, lengths(randperm (end)));
%! check_sides (A, gpuArray (A));
%! p = randperm (5000);
%! assert_same (gpuperm (A * 1i, p, ":"), A(p,:) * 1i);
%! assert_same (gpuperm (A != 0, p, ":"), A(p,:) != 0);
%! assert_same (stored_transposed (A), A);

## Long lines in several batches of the library's sort.
%!test
%! rand ("state", 3);
%! A = sparse_with_lengths (6000, 4097:50:4600);
%! p = randperm (6000);
%! assert_same (gpuperm (A, p, ":"), A(p,:));

## The work space is smaller than the result, even if one line is all of it.
%!testif ; canUseGPU ()
%! rand ("state", 7);
%! for A = {gallery("poisson", 70), gallery("tridiag", 2^16), sparse(rand (9000, 1)), sparse(rand (4500, 9))}
%!   G = gpuArray (A{1});
%!   p = randperm (rows (G));
%!   q = randperm (columns (G));
%!   [P, Q] = deal (gpuArray (p), gpuArray (q));
%!   assert (extra_device_bytes (@() G(P,Q)) <= sizeof (G));
%!   assert_same (G(P,Q), A{1}(p,q));
%! endfor

%!test
%! for n = [31, 32, 33, 63, 64, 65, 257, 5000]
%!   for p = {n:-1:1, gpuArray(n:-1:1)}
%!     assert_same (gpuperm (sparse ((1:n)'), p{1}, ":"), sparse ((n:-1:1)'));
%!   endfor
%! endfor

%!test
%! v = sparse ([10; 20; 30]);
%! [i, ~, x] = find (gpuperm (v, [3, 1, 2], ":"));
%! assert ([i, x], [1, 30; 2, 10; 3, 20]);
%! [~, j, x] = find (gather (gpuperm (gpuArray (v).', ":", [3, 1, 2])));
%! assert ([j; x], [1, 2, 3; 30, 10, 20]);

%!test
%! rand ("state", 4);
%! for trial = 1:15
%!   n = randi (300);
%!   A = sparse_with_lengths (n, floor ((n + 1) .^ (rand (1, n) .^ 3) - 0.5));
%!   p = randperm (n);
%!   G = gpuperm (stored_transposed (A), p);
%!   assert_same (G, A(p,p));
%!   assert_same (gpuperm (G, p, "inverse"), A);
%!   assert_same (G', A(p,p)');
%! endfor

## Enough entries for the CPU back end to start its threads.
%!test
%! rand ("state", 5);
%! A = gallery ("poisson", 170);
%! p = randperm (rows (A));
%! assert_same (gpuperm (A, p), A(p,p));

## Indices past 32 bits in the dimension that is not permuted.
%!test
%! A = sparse ([1, 2^33, 5, 2^32], [1, 1, 3, 3], 1:4, 2^33, 3);
%! [i, j, x] = find (gpuperm (A, ":", [3, 1, 2]));
%! assert ([i, j, x], [5, 1, 3; 2^32, 1, 4; 1, 2, 1; 2^33, 2, 2]);

## Permutations in every form that a user might have.
%!test
%! A = sparse (magic (4));
%! p = [4, 3, 2, 1];
%! [~, order] = sort (p);
%! for form = {p', 4:-1:1, order, single(p), int8(p), uint64(p'), sparse(p), ...
%!             gpuArray(p)', gpuArray(single (p)), gpuArray(sparse (p))}
%!   assert_same (gpuperm (A, form{1}), A(p,p));
%! endfor
%! assert_same (gpuperm (A, ":"), A);
%! assert_same (gpuperm (A, ":", p, "INVERSE"), A(:,p));
%! assert_same (gpuperm (reshape (1:8, 2, 2, 2), [2, 1], p), [8, 6, 4, 2; 7, 5, 3, 1]);
%! assert (isreal (gpuperm (complex (eye (4)), p)));

## A fault is found wherever it lies, on the host or on the device.
%!test
%! rand ("state", 6);
%! n = 1000;
%! p = randperm (n);
%! r = gpuinvperm (gpuArray (p));
%! assert (gather (r)(p), 1:n);
%! for bad = [0, -1, n + 1, 2^32 + 1, 1e300, 1.5, NaN, Inf, -Inf, p(500)]
%!   for position = [1, 777, n]
%!     q = p;
%!     q(position) = bad;
%!     assert (error_of (@() gpuinvperm (q)), "gpulinalg:invalid-permutation");
%!     assert (error_of (@() gpuperm (speye (n), p, gpuArray (q))),
%!             "gpulinalg:invalid-permutation");
%!   endfor
%! endfor

%!error <P\(5000\) is 1, repeated> gpuinvperm ([1:4999, 1])
%!error <P\(2\) is 2.0000000000000004, not an integer> gpuinvperm ([1, 2 + 2 * eps])
%!error id=gpulinalg:invalid-argument gpuperm (1, "inverse")
%!error id=gpulinalg:invalid-argument gpuperm (1, {1})
%!error id=gpulinalg:invalid-argument gpuperm (1, 1, "inverse", "inverse")
%!error id=gpulinalg:invalid-argument gpuperm (1, 1, ["inverse"; "inverse"])

## Indexing stays on the device, with Octave's result types.
%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! p = [2, 4, 1, 3];
%! q = [4, 3, 1, 2];
%! S = sparse ([1, 0, 2i, 0; 0, 0, 0, 0; 3, 4, 0, 5; 0, 6, 0, 7]);
%! for A = {S, S != 0, diag([1, 2i, 0, 4]), single(eye (4)), eye(4), eye(4)(q,:)}
%!   A = A{1};
%!   for G = {gpuArray(A), stored_transposed(A)}
%!     G = G{1};
%!     assert_same (G(p,q), A(p,q));
%!     assert_same (G(gpuArray (p),:), A(p,:));
%!     assert_same (G(:,4:-1:1), A(:,4:-1:1));
%!     assert_same (G(:,:), A(:,:));
%!     for k = 1:16
%!       assert_same (G(k), A(k));
%!     endfor
%!     assert_same (G(gpuArray (1),end-1), A(1,3));
%!   endfor
%! endfor
%! assert_same (gpuArray (S(3,:))(p'), S(3,p));
%! assert_same (gpuArray (S(:,2))(p), S(p,2));

## Other subscripts give Octave's answer or Octave's error.
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for A = {sparse(magic (3)), diag(1:3), eye(3)([2, 3, 1],:)}
%!   A = A{1};
%!   G = gpuArray (A);
%!   assert_same (G([1, 1, 2],:), A([1, 1, 2],:));
%!   assert_same (G(1:3,1:3), A(1:3,1:3));
%!   assert_same (G(1:2,1:2), A(1:2,1:2));
%!   assert_same (G(true (1, 3),[3, 2, 1]), A(true (1, 3),[3, 2, 1]));
%!   assert_same (G(:), A(:));
%!   assert (error_of (@() G([1, 4, 2],:)), "Octave:index-out-of-bounds");
%!   assert (error_of (@() G([0, 1, 2],:)), error_of (@() A([0, 1, 2],:)));
%! endfor
%! assert_same (gpuArray (sparse (0, 1))([]), sparse (0, 1)([]));
%! assert_same (gpuArray (sparse (1:4))([4, 2; 1, 3]), sparse ([4, 2; 1, 3]));

## Each subscript of one entry is held to its own dimension.
%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for A = {speye(4, 2), eye(4, 2)}
%!   G = gpuArray (A{1});
%!   assert (error_of (@() G(3,3)), "Octave:index-out-of-bounds");
%!   assert (error_of (@() G.'(3,3)), "Octave:index-out-of-bounds");
%! endfor

## Products and quotients with a permutation matrix move entries, even Inf.
%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! P = eye (3)([2, 3, 1],:);
%! X = [1, Inf, 0; 2, 0, 3; 0, 4, 5];
%! for A = {X, single(X), X + 1i, X > 1, sparse(X), sparse(X > 1), diag(1:3), ...
%!          eye(3), eye(3)(:,[2, 1, 3])}
%!   A = A{1};
%!   for pair = {P, gpuArray(P), stored_transposed(P); gpuArray(A), A, stored_transposed(A)}
%!     [Q, G] = pair{:};
%!     assert_same (Q * G, P * A);
%!     assert_same (G * Q, A * P);
%!     assert_same (Q' * G, P' * A);
%!     assert_same (G * Q', A * P');
%!     assert_same (Q \ G, P \ A);
%!     assert_same (G / Q, A / P);
%!   endfor
%! endfor

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! P = eye (3)([2, 3, 1],:);
%! for A = {[2, 0, 0; 1, 4, 0; 1, 2, 8], sparse([2, 0, 0; 1, 4, 0; 1, 2, 8]), ...
%!          diag([1, 2, 4]), 2}
%!   assert_same (A{1} \ gpuArray (P), A{1} \ P, 1e-15);
%!   assert_same (gpuArray (P) / A{1}, P / A{1}, 1e-15);
%! endfor
%! assert_same (gpuArray (P) * sparse (2), P * sparse (2));

%!error <nonconformant arguments \(op1 is 2x2, op2 is 3x1\)>
%! eye (2)([2, 1],:) * gpuArray (ones (3, 1));

%!test # a vector on the device is checked again once it has changed
%! A = magic (4);
%! p = gpuArray ([2, 4, 1, 3]);
%! for run = 1:2
%!   assert_same (gpuperm (A, p), A([2, 4, 1, 3], [2, 4, 1, 3]));
%!   assert_same (gpuperm (A, p', "inverse"), A([3, 1, 4, 2], [3, 1, 4, 2]));
%! endfor
%! fail ("gpuperm (magic (3), p)", "must have 3 entries");
%! p(1:2) = [4, 2];
%! assert_same (gpuperm (A, p), A([4, 2, 1, 3], [4, 2, 1, 3]));
%! p(1) = 2;
%! fail ("gpuperm (A, p)", "repeated");

%!test # counting does not make a permutation matrix full
%! n = 3e5;
%! assert (gather (nnz (gpuArray (eye (n)(:,[2:n, 1])))), n);
