## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## What a Kronecker operator answers about itself, and the operators made from it.

%!function m = random_orders (count)
%!  m = randi (max (2, floor (60 ^ (1 / count))), 1, count);
%!  m(randperm (count)(7:end)) = 1;
%!endfunction

%!test # one to twelve factors of any kind, shape and type, alone and in sums
%! warning ("error", "gpulinalg:host-fallback", "local");
%! rand ("state", 1);
%! randn ("state", 1);
%! for count = [1:12, 2, 2, 3, 3]
%!   m = random_orders (count);
%!   n = merge (rand () < 0.6, m, random_orders (count));
%!   [K, F] = random_kronop (m, n);
%!   if (rand () < 0.5)
%!     [L, G] = random_kronop (fliplr (m), fliplr (n));
%!     [K, F] = deal (K - 2 * L, F - 2 * G);
%!   endif
%!   for f = {@full, @ctranspose, @transpose, @conj, @uminus, @(A) 2i * A, @(A) A * 3 / 4, @(A) 5 \ A, ...
%!            @diag, @(A) norm (A, "fro"), @(A) A(end,:), @(A) A(:,[1, end]), @(A) A([end, 1],[1, 1, end]), ...
%!            @(A) A([1, end]), @(A) A + 3 * eye (size (A)), @(A) speye (size (A)) - A, ...
%!            @sum, @(A) sum (A, 2), @(A) 2 .* A ./ 3, @(A) kron ([1, 2], A, [3; 4]), ...
%!            @(A) A + sparse (1, columns (A), 2, rows (A), columns (A))}
%!     if (! isscalar (F) || ! any (func2str (f{1}) == "*"))
%!       assert_formed (f{1} (K), f{1} (F), K);
%!     endif
%!   endfor
%!   for f = {@size, @rows, @columns, @numel, @length, @ndims, @isempty, @issquare, @isreal, @isvector, ...
%!            @(A) size (A, 3), @(A) nthargout (1:3, @size, A)}
%!     assert (f{1} (K), f{1} (F));
%!   endfor
%!   assert (issparse (sparse (K)));
%!   assert (full (gather (sparse (K))), F, 1e-5);
%!   if (issquare (F))
%!     assert_formed (trace (K), trace (F), K);
%!     assert_formed (diag (K, -1), diag (F, -1), K);
%!     assert (ishermitian (K + K'));
%!     assert (ishermitian (K), ishermitian (F));
%!   endif
%! endfor

%!test # products of operators, and operators as factors
%! warning ("error", "gpulinalg:host-fallback", "local");
%! rand ("state", 2);
%! randn ("state", 2);
%! for count = [1:4, 2, 3]
%!   [m, k, n] = deal (random_orders (count), random_orders (count), random_orders (count));
%!   [A, F] = random_kronop (m, k);
%!   [B, G] = random_kronop (k, n);
%!   C = (A + A) * B;
%!   assert (isgpuarray (C), isgpuarray (A) || isgpuarray (B));
%!   assert_formed (C, 2 * F * G, C);
%!   assert_formed (gpukronop ([1, 2], A - 3 * A), kron ([1, 2], -2 * F), A);
%! endfor

%!test # Kronecker sums, their exponentials, and diagonals added to them
%! warning ("error", "gpulinalg:host-fallback", "local");
%! rand ("state", 3);
%! randn ("state", 3);
%! for count = [1:5, 2, 3]
%!   m = random_orders (count);
%!   [P, ~, factors] = random_kronop (m, m);
%!   F = 0;
%!   for k = 1:count
%!     F += formed_kron (eye (prod (m(1:k-1))), gather (factors{k}), eye (prod (m(k+1:end))));
%!   endfor
%!   K = gpukronsum (factors{:});
%!   assert_formed (K, F, P);
%!   assert_formed (expm (-0.5i * K + eye (rows (K))), expm (-0.5i * F + eye (rows (F))), P);
%!   assert_formed (K + diag (1:rows (K)), F + diag (1:rows (F)), P);
%! endfor

%!test # real and complex factors in either order, whose results Octave 11's cellfun will not mix
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for order = [1, 2; 2, 1]
%!   factors = {[2, 1; 1, 3], (1 + 1i) * [3, 1; 1, 2]}(order);
%!   [K, F] = deal (gpukronop (factors{:}), kron (factors{:}));
%!   assert_formed (trace (K), trace (F), K);
%!   assert_formed (sqrtm (K), sqrtm (F), K);
%!   assert_formed (expmv (K / 8, ones (4, 1)), expm (F / 8) * ones (4, 1), K);
%! endfor

%!test # empty factors
%! for m = {[0, 2; 3, 2], [2, 3; 2, 0], [0, 2; 0, 2]}
%!   [K, F] = random_kronop (m{1}(1,:), m{1}(2,:));
%!   for f = {@full, @ctranspose, @(A) norm (A, "fro"), @(A) A + A, @(A) A(:,:)}
%!     assert_formed (f{1} (K), f{1} (F), K);
%!   endfor
%! endfor
%! K = gpukronop ([], magic (2));
%! assert ({det(K), gpulogdet(K), trace(K), eig(K), K \ zeros(0, 2)}, {1, 0, 0, [], zeros(0, 2)});

%!test # sizes that could never be formed
%! K = gpukronop (repmat ({[2, 1; 1, 2]}, 1, 40){:});
%! assert ({size(K), numel(K), K(end,1), K(end,end)}, {[2^40, 2^40], 2^80, 1, 2^40});
%! assert ([trace(K), norm(K, "fro"), gpulogdet(K)], [4^40, 10^20, 40 * 2^39 * log(3)], -1e-13);
%! assert (ishermitian (K));
%! fail ("full (K)", "too large|out of .*memory|overflow");
%! fail ("sparse (K)", "too large|out of .*memory|overflow");
%! fail ("gpukronop (K, K)", "overflows the index type");

%!test # Hermitian and real as a matrix, though no factor is
%! Y = [0, -1i; 1i, 0];
%! assert (isreal (gpukronop (Y, Y)));
%! assert (ishermitian (gpukronop (1i * Y, 1i * Y)));
%! assert (! ishermitian (gpukronop (1i * Y, Y)));

%!test # like terms are merged, and only those
%! count = @(K) numel (strfind (disp (K), "kron"));
%! for place = {@gather, @gpuArray}
%!   A = place{1} ([1, 2i; 3, 4]);
%!   K = S = gpukronop (A, A, eye (2));
%!   for k = 1:4
%!     S += k * eye (8);
%!   endfor
%!   assert (cellfun (count, {K + K, 2 * K - K, S, S * S, S + gpukronop(eye (8))}), [1, 1, 2, 3, 2]);
%!   for other = {K', K.', conj(K), gpukronop(eye (2), A, A)}
%!     assert_formed (K + other{1}, gather (full (K) + full (other{1})), K);
%!   endfor
%!   assert_formed (S, gather (full (K)) + 10 * eye (8), K);
%! endfor

%!test # conversions keep the structure
%! K = gpukronop (magic (3) / 7, speye (2)(:,[2, 1]), eye (2)([2, 1],:), diag (1:2^14));
%! for A = {K, gpuArray(K)}
%!   assert (gather (single (A{1})(2,3 * 2^14 + 2)), single (16 / 7));
%!   assert (gather (double (single (A{1}))(2,3 * 2^14 + 2)), double (single (16 / 7)));
%! endfor

%!test # moving between host and device
%! K = gpukronop (magic (3), speye (2)) + eye (6);
%! assert (cellfun (@isgpuarray, {K, gpuArray(K), gather(gpuArray (K)), gpuArray(2) * K}),
%!         logical ([0, 1, 0, 1]));
%! assert (full (gather (gpuArray (K))), kron (magic (3), eye (2)) + eye (6));

%!test # an operator of host factors outlives a reset
%! run_child ({"K = gpukronop ([2, 1; 1, 2], [3, 1; 1, 3]);"
%!             "K \\ (K * ones (4, 1, 'gpuArray'));"
%!             "reset (gpuDevice ());"
%!             "assert (gather (K \\ (K * gpuArray ((1:4)'))), (1:4)', 1e-14);"});

%!test
%! K = 2 * gpukronop (magic (3), eye (2), eye (4)) + gpukronop (sparse (magic (24)));
%! assert (regexprep (evalc ("K"), '\s+', " "),
%!         "K = 24x24 double Kronecker operator on the host: 2 * kron (3x3, I8) + kron (24x24 sparse) ");

## Saving

%!function K = sample ()
%!  K = (gpukronop (single ([1, 2i; 3, 4]), eye (3)([2, 3, 1],:), diag ([5, 6]))
%!       - 2 * gpukronop (speye (3), sparse ([1, 0, 0, 7; 0, 8, 0, 0; 0, 0, 0, 0; 9, 0, 0, 1])));
%!endfunction

%!function assert_sample (loaded)
%!  assert ({class(loaded.K), isgpuarray(loaded.K), isgpuarray(loaded.G)}, {"gpukronop", false, true});
%!  assert (full (loaded.K), full (sample ()));
%!  assert (gather (loaded.G * (1:12)'), sample () * (1:12)');
%!  assert (disp (loaded.K), disp (sample ()));
%!endfunction

%!test
%! [K, G, file] = deal (sample (), gpuArray (sample ()), tempname ());
%! cleanup = onCleanup (@() unlink (file));
%! for format = {"-text", "-binary", "-v7"}
%!   save (format{1}, file, "K", "G");
%!   assert_sample (load (file));
%! endfor
%! assert_sample (struct ("K", K, "G", G));

%!test # format 1 as commit 2d66956 wrote it; S had solved a system by then
%! for name = {"kronop1.txt", "kronop1.bin", "kronop1.mat"}
%!   loaded = load (fullfile (fileparts (which ("run_child")), "..", "fixtures", name{1}));
%!   assert_sample (loaded);
%!   assert_same (loaded.S \ (1:4)', (kron ([2, 1; 1, 2], [3, 1; 1, 3]) + eye (4)) \ (1:4)', 1e-14);
%! endfor

## Bad operands

%!error id=Octave:nonconformant-args gpukronop (magic (2)) + gpukronop (magic (3))
%!error id=Octave:nonconformant-args gpukronop (magic (2)) + eye (3)
%!error id=Octave:index-out-of-bounds gpukronop (magic (2), 1)(3,1)
%!error id=Octave:bad-index gpukronop (magic (2), 1)(1.5,1)
