## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The page functions against Octave's own, page by page.

%!function restore = strict ()
%!  randn ("state", 19);
%!  saved = warning ();
%!  warning ("error", "gpulinalg:host-fallback");
%!  restore = onCleanup (@() warning (saved));
%!endfunction

%!function Y = by_loop (f, varargin)
%!  Y = __gpu_pagefun__ (f, varargin{:});
%!endfunction

%!function Y = on_device (f, varargin)
%!  varargin{1} = gpuArray (varargin{1});
%!  Y = f (varargin{:});
%!  assert (isgpuarray (Y));
%!  Y = gather (Y);
%!endfunction

%!function assert_close (X, Y, ulps)
%!  assert_same (X, Y, ulps * eps (class (Y)));
%!endfunction

## Each page's backward error, in the norm, is at most a few times eps.
%!function assert_solves (A, X, B)
%!  errors = by_loop (@(a, x, b) norm (a * x - b, 1) / (norm (a, 1) * norm (x, 1)),
%!                    double (A), double (X), double (B));
%!  assert (class (X), class (A(1) + B(1)));
%!  assert (all (errors(:) <= 4 * eps (class (X))));
%!endfunction

## A general page, a lower, an upper and a diagonal one.
%!function A = mixed_pages (n, type)
%!  A = random_pages ([n, n, 4], type);
%!  A(:,:,2) = tril (A(:,:,2), -1) + diag (n * (1 + 99 * mod (1:n, 2)) / 100);
%!  A(:,:,3) = triu (A(:,:,3)) + n * eye (n);
%!  A(:,:,4) = diag (diag (A(:,:,4)));
%!  A(:,:,2) = A(:,:,2) .* (1:n)' + n * eye (n);
%!endfunction

%!function A = definite_pages (n, count, type)
%!  A = random_pages ([n, n, count], type);
%!  A = A + conj (permute (A, [2, 1, 3])) + (4 * n + 8) * full (eye (n));
%!endfunction

%!function [message, id] = warning_of (f)
%!  lastwarn ("");
%!  evalc ("f ();");
%!  [message, id] = lastwarn ();
%!endfunction

%!test # products: rows, depth, columns and count, in each transposition
%! restore = strict ();
%! words = {"none", "transpose", "ctranspose"};
%! turns = {@(x) x, @transpose, @ctranspose};
%! sizes = [1 1 1 5; 3 3 3 130; 4 4 4 9; 2 5 1 7; 1 6 3 4; 7 1 2 3; 1 9 1 3; 9 6 13 11; 32 32 32 2; 70 66 3 2; 1 4100 1 2; 65 60 67 2];
%! for i = 1:rows (sizes)
%!   for type = 1:4
%!     [m, k, n, count] = num2cell (sizes(i,:)){:};
%!     if (k > 1000 && type > 1)
%!       continue;
%!     endif
%!     [ta, tb] = deal (mod (i + type, 3) + 1, mod (floor (i / 3) + 2 * type, 3) + 1);
%!     A = random_pages ([merge(ta == 1, [m, k], [k, m]), count], type);
%!     B = random_pages ([merge(tb == 1, [k, n], [n, k]), count], type);
%!     assert_close (on_device (@pagemtimes, A, words{ta}, B, words{tb}),
%!                   by_loop (@(a, b) turns{ta} (a) * turns{tb} (b), A, B), 20 + k);
%!   endfor
%! endfor

%!test # broadcasting, of small pages and of large
%! restore = strict ();
%! for pair = {[1 1], [3 1]; [2 1], [1 1]; [2 1], [1 2]; [2 1 2], [1 2 2]; [2 2], [1 2]}'
%!   for n = [3, 82](1:1 + (prod (pair{1}) < 4))
%!     A = random_pages ([n, n, pair{1}], 1);
%!     B = random_pages ([n, 2, pair{2}], 1);
%!     assert_close (on_device (@pagemtimes, A, B), by_loop (@mtimes, A, B), 100);
%!     if (n == 3 || has_vendor_gemm () || ! canUseGPU ())
%!       assert_solves (A, on_device (@pagemldivide, A, B), B);
%!     endif
%!   endfor
%! endfor

%!test # any kind of operand
%! restore = strict ();
%! B = random_pages ([3, 3, 4], 3);
%! M = random_of_type (3, 3, 3);
%! for A = {gpuArray(M)', gpuArray(M).', gpuArray(diag (1:3)), gpuArray(sparse (M)), ...
%!          gpuArray(eye (3)(:,[2, 3, 1])), tril(gpuArray (single (M))), int8(magic (3)), ...
%!          gpuArray(triu (true (3))), gpuArray(2i), cat(3, 1, 2, 3i, 4)}
%!   plain = full (gather (A{1})) + 0;
%!   plain = merge (isinteger (plain), double (plain), plain);
%!   G = conj (gpuArray (conj (B)));
%!   assert_close (pagemtimes (A{1}, G), by_loop (@mtimes, plain, B), 20);
%!   assert_close (pagemtimes (G, "ctranspose", A{1}, "ctranspose"), by_loop (@(b, a) b' * a', B, plain), 20);
%!   assert_close (pagemldivide (A{1}, G), by_loop (@mldivide, plain, B), 200);
%!   assert_close (pagemrdivide (G, A{1}), by_loop (@mrdivide, B, plain), 200);
%! endfor

%!test # a page times its own adjoint is exactly Hermitian
%! restore = strict ();
%! for n = [1, 5, 60]
%!   A = random_pages ([n, 40, 2], 3);
%!   for X = {A, gpuArray(A)}
%!     C = gather (pagemtimes (X{1}, "none", X{1}, "ctranspose"));
%!     assert (C, conj (permute (C, [2, 1, 3])));
%!     assert_close (C, by_loop (@(a) a * a', A), 50);
%!   endfor
%! endfor

%!test # solves, inverses and determinants of small pages, of mixed kinds
%! restore = strict ();
%! for n = [1, 2, 3, 4, 6, 9, 16, 35]
%!   for type = 1:4
%!     A = mixed_pages (n, type);
%!     B = random_pages ([n, [1, n, 7, 2](mod (n + type, 4) + 1), 4], type);
%!     assert_solves (A, on_device (@pagemldivide, A, B), B);
%!     if (mod (n + type, 2))
%!       X = on_device (@pagemrdivide, permute (B, [2, 1, 3]), permute (A, [2, 1, 3]));
%!       assert_solves (A, permute (X, [2, 1, 3]), B);
%!     else
%!       X = on_device (@pageinv, A);
%!       assert_solves (A, X, eye (n));
%!       assert (istril (X(:,:,2)) && istriu (X(:,:,3)) && isdiag (X(:,:,4)));
%!     endif
%!     if (n < 10)
%!       assert (on_device (@(A) pagefun (@det, A), A), by_loop (@det, A), -1e3 * eps (class (A)));
%!     endif
%!   endfor
%! endfor

%!test # more pages than one block takes, and more columns
%! restore = strict ();
%! for dims = {[3, 2, 100], [5, 300, 2], [64, 64, 1]}
%!   [n, cols, count] = num2cell (dims{1}){:};
%!   [A, B] = deal (randn (n, n, count), randn (n, cols, count));
%!   assert_solves (A, on_device (@pagemldivide, A, B), B);
%! endfor

%!test # large triangles need no library
%! restore = strict ();
%! for type = 1:4
%!   n = [81, 130, 53, 81](type);
%!   A = by_loop ({@tril, @triu}{1 + mod (type, 2)}, random_pages ([n, n, 2], type)) + n * full (eye (n));
%!   B = random_pages ([n, [1, 3, 33, 2](type), 2], type);
%!   assert_solves (A, on_device (@pagemldivide, A, B), B);
%! endfor

%!testif ; has_vendor_gemm () || ! canUseGPU () # large pages of mixed kinds
%! restore = strict ();
%! for type = 1:4
%!   n = [81, 120, 53, 81](type);
%!   A = mixed_pages (n, type)(:,:,1:3);
%!   B = random_pages ([n, 2, 3], type);
%!   X = on_device (@pagemrdivide, permute (B, [2, 1, 3]), permute (A, [2, 1, 3]));
%!   assert_solves (A, permute (X, [2, 1, 3]), B);
%! endfor
%! A = mixed_pages (53, 3);
%! X = on_device (@pageinv, A);
%! assert_solves (A, X, eye (53));
%! assert (istril (X(:,:,2)) && istriu (X(:,:,3)));
%! assert (on_device (@(A) pagefun (@det, A), A), by_loop (@det, A), -1e-11);

%!testif ; has_vendor_solver () || ! canUseGPU () # few pages of a high order are factored in turn
%! restore = strict ();
%! [A, b] = deal (mixed_pages (182, 1)(:,:,1:2), randn (182, 1));
%! assert_solves (A, on_device (@pagemldivide, A, b), b);

%!test # singular pages and NaN spoil no other, and the first singular one is named
%! restore = strict ();
%! for n = [3, 53](1:1 + (has_vendor_gemm () || ! canUseGPU ()))
%!   A = random_pages ([n, n, 5], 3);
%!   A(2,2,1) = NaN;
%!   A(:,2,3) = 0;
%!   A(:,:,4) = tril (A(:,:,4), -1);
%!   b = ones (n, 1);
%!   [message, id] = warning_of (@() pagemldivide (gpuArray (A), ones (n, 1, 1, 2)));
%!   assert ({message, id}, {"pagemldivide: matrix singular to machine precision, first on page 3", ...
%!                           "Octave:singular-matrix"});
%!   warning ("off", "Octave:singular-matrix", "local");
%!   X = on_device (@pagemldivide, A, b);
%!   warning ("on", "Octave:singular-matrix", "local");
%!   assert (all (isfinite (X))(:)', [false, true, false, false, true]);
%!   assert_solves (A(:,:,[2, 5]), X(:,:,[2, 5]), b);
%!   assert (on_device (@(A) pagefun (@det, A), A)(3:4)(:), [0; 0]);
%! endfor
%! assert (warning_of (@() pageinv (gpuArray (cat (3, eye (2), [1, 2; 3, 4])))), "");
%! [message, id] = warning_of (@() pagemldivide (gpuArray (cat (4, eye (2), [1, 1; 0, 1e-20])), ones (2, 1, 3)));
%! assert ({message(end-5:end), id}, {"page 2", "Octave:nearly-singular-matrix"});

%!test # pivots at the ends of the range
%! restore = strict ();
%! for scale = [1e-310, 1e307]
%!   A = scale * cat (3, [1, 0; 1, 2], [1, 1; 0, 2], [1, 2; 4, 4]);
%!   assert (on_device (@pagemldivide, A, sum (A, 2)), ones (2, 1, 3), 1e-12);
%! endfor
%! A = full (diag ([1e200, 1e200, 1e-200, 1e-200]));
%! assert (on_device (@(A) pagefun (@det, A), cat (3, A, A([2, 1, 3, 4],:))), cat (3, 1, -1), 1e-14);

%!test # a large diagonal does not swallow the updates to its pivots
%! restore = strict ();
%! B = single (complex (randn (130), randn (130)));
%! A = eye (130) + (B + B') / 14000;
%! d = gather (pagefun (@det, gpuArray (cat (3, A, A))));
%! assert (double (d(2)), det (double (A)), -300 * eps ("single"));

%!testif ; has_vendor_gemm () || ! canUseGPU () # large complex pages whose squares underflow
%! restore = strict ();
%! warning ("off", "Octave:nearly-singular-matrix", "local");
%! A = random_pages ([53, 53, 2], 3) + 20 * full (eye (53));
%! units = cat (3, repmat (1e-200, 1, 53), 10 .^ -(0:4:208));
%! assert (on_device (@pagemldivide, A .* units, sum (A, 2)), 1 ./ pagetranspose (units), -1e-12);

%!test # Cholesky factors read one triangle
%! restore = strict ();
%! for n = [1, 2, 3, 4, 6, 9, 16, 35, 120]
%!   for type = 1:4
%!     A = definite_pages (n, max (2, floor (40 / n)), type);
%!     side = {"upper", "lower"}{1 + mod (n + floor (type / 2), 2)};
%!     expected = by_loop (@chol, A, side);
%!     A(expected == 0) = NaN;
%!     assert_close (on_device (@(A) pagefun (@chol, A, side), A), expected, 20);
%!   endfor
%! endfor

%!test # pages that are not positive definite
%! restore = strict ();
%! for n = [7, 82]
%!   A = definite_pages (n, 4, 1);
%!   A(n,n,2) = -1;
%!   A(3,3,3) = NaN;
%!   [R, p] = pagefun (@chol, gpuArray (A));
%!   assert (gather (p), cat (3, 0, n, 3, 0));
%!   assert (gather (R)(:,:,2:3), NaN (n, n, 2));
%!   assert_close (gather (R)(:,:,[1, 4]), by_loop (@chol, A(:,:,[1, 4])), 20);
%!   fail ("pagefun (@chol, gpuArray (A))", "pagefun: page 2 is not positive definite");
%! endfor

%!test # transposes and triangles
%! restore = strict ();
%! for A = {random_pages([3, 5, 2, 2], 4), randn(4, 1, 3), randn(2, 3) > 0, rand(5, 4, 3) > 0.5}
%!   assert_same (on_device (@pagetranspose, A{1}), by_loop (@transpose, A{1}));
%!   assert_same (on_device (@pagectranspose, A{1}), by_loop (@ctranspose, A{1}));
%!   assert_same (pagefun (@ctranspose, A{1}), by_loop (@ctranspose, A{1}));
%!   for k = -1:1
%!     assert_same (pagefun (@tril, gpuArray (A{1}), k), by_loop (@tril, A{1}, k));
%!     assert_same (pagefun (@triu, gpuArray (A{1}), k), by_loop (@triu, A{1}, k));
%!   endfor
%! endfor

%!test # empty pages, and no pages
%! restore = strict ();
%! G = @(varargin) gpuArray (ones (varargin{:}));
%! assert_same (pagemtimes (G (2, 0, 3), G (0, 4)), zeros (2, 4, 3));
%! assert_same (pagemtimes (G (2, 2, 0), G (2, 4)), zeros (2, 4, 0));
%! assert_same (pagemtimes (G (1, 1, 2), G (0, 4)), zeros (0, 4, 2));
%! assert_same (pagemldivide (G (0, 0, 3), G (0, 4)), zeros (0, 4, 3));
%! assert_same (pagemldivide (G (1, 1, 3), G (2, 0)), zeros (2, 0, 3));
%! assert_same (pagemrdivide (G (0, 2), G (2, 2, 3)), zeros (0, 2, 3));
%! assert_same (pagefun (@det, single (G (0, 0, 2))), ones (1, 1, 2, "single"));
%! assert_same (pagefun (@det, G (2, 2, 0)), ones (1, 1, 0));
%! assert_same (pagetranspose (G (0, 3, 2)), ones (3, 0, 2));
%! assert_same (pagefun (@tril, G (0, 3, 2)), ones (0, 3, 2));
%! [R, p] = pagefun (@chol, G (0, 0, 2));
%! assert ({gather(R), gather(p)}, {zeros(0, 0, 2), zeros(1, 1, 2)});

%!test # blkmm is Octave's
%! restore = strict ();
%! [A, B] = deal (random_pages ([3, 4, 2, 2], 2), random_pages ([4, 2, 2, 2], 3));
%! assert_close (on_device (@blkmm, A, B), blkmm (A, B), 20);
%!error <blkmm: A and B dimensions don't match> blkmm (gpuArray (ones (2, 2, 2)), ones (2, 2))

%!test # any other function runs on the host, as a fallback
%! A = definite_pages (3, 2, 1);
%! warning ("off", "gpulinalg:host-fallback", "local");
%! before = __gpulinalg__ ("fallback_count");
%! [V, D] = pagefun (@eig, gpuArray (A));
%! assert (__gpulinalg__ ("fallback_count"), before + 1);
%! assert (isgpuarray (V) && isgpuarray (D));
%! [v, d] = eig (A(:,:,2));
%! assert ({gather(V)(:,:,2), gather(D)(:,:,2)}, {v, full(d)});

%!test # a function of the same name keeps the host arrays, and the package the gpuArrays
%! folder = tempname ();
%! mkdir (folder);
%! file = fullfile (folder, "pageinv.m");
%! unwind_protect
%!   fid = fopen (file, "w");
%!   fputs (fid, "function x = pageinv (a)\n x = 'theirs';\nend\n");
%!   fclose (fid);
%!   ours = fileparts (which ("gpuArray"));
%!   output = run_child ({sprintf("rmpath ('%s'); addpath ('%s'); addpath ('%s');", ours, folder, ours)
%!                        "printf ('%s %g', pageinv (2), gather (pageinv (gpuArray (2))));"});
%!   assert (regexp (output, 'theirs 0.5$'));
%! unwind_protect_cleanup
%!   delete (file);
%!   rmdir (folder);
%! end_unwind_protect
