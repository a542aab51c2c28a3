## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## More pages than a grid holds, and more entries than 32 bits count.

%!function assert_small (difference, tol)
%!  assert (gather (all (abs (difference(:)) <= tol)));
%!endfunction

%!test # more pages than any dimension of a grid, against element-wise arithmetic
%! warning ("error", "gpulinalg:host-fallback", "local");
%! A = rand (2, 2, 2^23 + 1, "gpuArray") + [2, 0; 0, 2];
%! b = rand (2, 1, 2^23 + 1, "gpuArray");
%! assert_small (pagemtimes (A, b) - sum (A .* pagetranspose (b), 2), 1e-14);
%! assert_small (pagemtimes (A, pagemldivide (A, b)) - b, 1e-14);
%! assert_small (pagefun (@det, A) - (A(1,1,:) .* A(2,2,:) - A(1,2,:) .* A(2,1,:)), 1e-13);
%! S = pagemtimes (A, "transpose", A, "none");
%! R = pagefun (@chol, S);
%! assert_small (pagemtimes (R, "transpose", R, "none") - S, 1e-13);
%! S(2,2,end) = 0;
%! fail ("pagefun (@chol, S)", "page 8388609 is not");

%!test # more blocks than a grid holds, by broadcasting
%! A = rand (1, 2000, 2100, "single", "gpuArray");
%! B = rand (2000, 1, 1, 2100, "single", "gpuArray");
%! expected = reshape (A, 2000, [])' * reshape (B, 2000, []);
%! assert_small (reshape (pagemtimes (A, B), 2100, 2100) - expected, 0.02);

%!testif ; has_vendor_gemm () # more large pages than the library takes at once
%! A = rand (53, 53, 66000, "gpuArray") - 0.5 + 4i * fliplr (full (eye (53)));
%! b = rand (53, 1, 66000, "gpuArray");
%! assert_small (pagemtimes (A, pagemldivide (A, b)) - b, 1e-12);

%!test # orders on both sides of what shared memory holds, and of the recursions' cuts
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for n = [31, 52, 53, 64, 80, 81, 116, 117, 128, 300, 600]
%!   for type = 1:4
%!     A = gpuArray (random_pages ([n, n, 5], type));
%!     tol = 200 * n * eps (underlyingType (A));
%!     S = pagemtimes (A, "ctranspose", A, "none") / n + full (eye (n));
%!     L = pagefun (@chol, S, "lower");
%!     assert_small (pagemtimes (L, "none", L, "ctranspose") - S, tol);
%!     assert_small (pagemtimes (L, pagemldivide (L, A)) - A, tol);
%!     assert_small (pagemtimes (pagemrdivide (A, S(end:-1:1,:,:)), S(end:-1:1,:,:)) - A, tol);
%!     assert_small (pagemtimes (pageinv (S), S) - full (eye (n)), tol);
%!   endfor
%! endfor
