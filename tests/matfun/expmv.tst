## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The action of the matrix exponential.

## Each column must be right to a multiple of eps * norm (t * A) of its own norm.
%!function check (A, B, t, expected = [], allowed = [])
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  Y = expmv (A, B, t);
%!  assert (isgpuarray (Y), isgpuarray (A) || isgpuarray (B) || isgpuarray (t));
%!  [Y, A, B, t] = gather (Y, A, B, t);
%!  type = merge (any (cellfun ("isclass", {full(A), B, t}, "single")), "single", "double");
%!  [A, B, t] = deal (double (full (A)), double (full (B)), double (t));
%!  if (isempty (expected))
%!    expected = cell2mat (arrayfun (@(t) expm (t * A) * B, t(:).', "UniformOutput", false));
%!  endif
%!  if (isempty (allowed))
%!    allowed = 20 * max (1, max (abs (t)) * norm (A, 1));
%!  endif
%!  assert ({class(Y), size(Y), isreal(Y), issparse(Y)},
%!          {type, size(expected), isreal(expected), false});
%!  errors = norm (double (Y) - expected, 2, "columns");
%!  assert (errors <= allowed * double (eps (type)) * norm (expected, 2, "columns"));
%!endfunction

%!function count = products_of (f)
%!  profile clear;
%!  profile on;
%!  f ();
%!  profile off;
%!  table = profile ("info").FunctionTable;
%!  count = table(endsWith ({table.FunctionName}, "__shifted_product__>product")).NumCalls;
%!endfunction

%!shared T, R, b, X, Y, Z
%! randn ("state", 1);
%! T = gallery ("tridiag", 20);
%! R = randn (20);
%! b = randn (20, 1);
%! [X, Y, Z] = deal ([0, 1; 1, 0], [0, -1i; 1i, 0], [1, 0; 0, -1]);

%!test # kinds, types and places
%! P = eye (20)([2:20, 1],:);
%! for A = {T, R / 4, (R + 1i * R') / 4, single(R - R') / 4, diag(b), P, R > 1.5}
%!   check (A{1}, [b, 0 * b, 1i * b], 0.5);
%!   check (gpuArray (A{1}), b, -0.25i);
%! endfor
%! check (int8 (R), b > 0, int8 (1));
%! check (T, gpuArray (single (b)), 1);
%! check (R, sparse (R > 1), single (0.1));
%! check (T, b, gpuArray (2));
%! check (-3, [1, 2], 1i);

%!test # many times
%! check (T, b, 0:0.5:2);
%! check (R, b, [1; -1; 0; 0.5i; 1; -0.25; 1 + 1i; 2i]);
%! check (gpuArray (T), b, [2i, 1i]);
%! check (diag (b), b, [1, -2i]);
%! assert (expmv (R, b, [1, 0])(:,2), b);

%!test # empty operands
%! assert (expmv ([], zeros (0, 2)), zeros (0, 2));
%! assert (expmv (T, single (zeros (20, 0))), single (zeros (20, 0)));
%! assert_same (expmv (gpuArray (T), b, []), zeros (20, 0), 0, "gpuArray");

%!test # long, stiff and decaying
%! [Q, lambda] = eig (full (T), "vector");
%! for t = [1e-20, 1e-8i, 300i, -1e4, 50, -30 + 40i]
%!   check (T, b, t, Q * (exp (t * lambda) .* (Q' * b)));
%! endfor
%! check (R + R', b, 2);
%! check (blkdiag (ones (2), -[50, 1; 1, 50]), [0, 1; 0, 0; 1, 0; 2, 0], 3);
%! assert (expmv (-T, b, 1e8), zeros (20, 1));

%!test # far from normal
%! check ([1, 1e10; 0, -1], [1; 1], 1, [e + 1e10 * sinh(1); 1 / e], 100);
%! check (diag (ones (3, 1), 1), [0; 0; 0; 1], 1e12, [1e36 / 6; 1e24 / 2; 1e12; 1], 10);
%! check (diag ([1e30, 1, 1, 1, 1e-30], 1), eye (6)(:,6), 1, [1 / 120; 0; 0; 0; 0; 1], 10);
%! check (5 * triu (R, 1) - eye (20), b, 2);
%! check (gallery ("tridiag", 20, 1.5, -2, 0.5), b, 30);
%! check ([0, 0, 0; 0, 100, 1; 0, 0, 100], [1; 1e-30; 0], 1, [1; 1e-30 * exp(100); 0]);

%!test # offsets and scales
%! check (R / 4 + 1e12i * eye (20), b, 1, exp (1e12i) * expm (R / 4) * b, 100);
%! check (gpukronsum (X, Z) + 1e12 * eye (4), b(1:4), 1i,
%!        exp (1e12i) * expm (1i * full (gpukronsum (X, Z))) * b(1:4), 100);
%! for scale = [1e-300, 1e300]
%!   for A = {R, T}
%!     check (scale * A{1}, b, 2 / scale, expm (2 * full (A{1})) * b);
%!   endfor
%! endfor
%! check (T, [1e-305 * b, 1e307 * b], 5i);

%!test # Inf and NaN
%! for put = {@gpuArray, @(x) x}
%!   for A = {[1, NaN; 1, 1], [1, Inf; Inf, 1], sparse([NaN, 1; 1, 1])}
%!     assert (gather (expmv (put{1} (A{1}), [1; 2])), NaN (2, 1));
%!     assert (gather (expmv (gpukronop (put{1} (A{1}), X), ones (4, 1))), NaN (4, 1));
%!   endfor
%!   assert (gather (expmv (put{1} (X), [1; 1], [NaN, 1, Inf])), [1; 1] * [NaN, e, NaN], 1e-14);
%!   for A = {X, [0, 1; 0, 0]}
%!     found = gather (expmv (put{1} (A{1}), [1, NaN, 1; 1, 1, Inf]));
%!     assert (found(:,1), expm (A{1}) * [1; 1], 1e-14);
%!     assert (! any (isfinite (found(:,2:3))(:)));
%!   endfor
%! endfor
%! assert (! any (isfinite (expmv (X, [1; 2], 1e8))));
%! assert (expmv (diag ([-Inf, -1e12, 0]), [1; 2; 3]), [0; 0; 3]);

%!error id=gpulinalg:too-large expmv (gpukronop (1e5 * R, 1e5 * R), ones (400, 1))

%!test # operators
%! G = gpuArray (X);
%! H = gpukronsum (G, Y, Z) + gpukronop (Y, Y, eye (2)) - 2 * gpukronop (Z, eye (2), X);
%! check (H, b(1:8), -1i);
%! check (-1i * gather (H), b(1:8), [0.5, -0.25]);
%! check (H, single (R(1:8,1:2)), -0.5);
%! check (1i * gpukronop (Y, G), b(1:4), 2);
%! check (gpukronop (X, X) + 1i * gpukronop (Z, G), b(1:4), 0.5);
%! check (gpukronop (gpuArray (R(1:2,1:3)), R(1:3,1:2)), b(1:6), 0.25);
%! check (gpukronsum (gpuArray (T), diag (single (1:2))), [b; b], 0.5i);
%! check (3 * gpukronop (eye (2), eye (2)), gpuArray (b(1:4)), 2);
%! check (diag (b(1:8)) * H + eye (8), b(1:8), 0.25);
%! N = [-1, 1e6; 0, -2];
%! check (gpukronsum (N, X), b(1:4), 1, kron ([1, 1e6 * (1 - 1 / e); 0, 1 / e] / e, expm (X)) * b(1:4),
%!        100);

%!test # few products for a Hermitian or skew-Hermitian operator, whatever its offset
%! K = gpukronsum (gpuArray (X), Z) + 1e6 * eye (4);
%! assert (products_of (@() expmv (K, b(1:4), 20i)) < 85);
%! assert (products_of (@() expmv (1i * K, b(1:4), 20)) < 85);
%! N = [1, -1; -1, 1];
%! assert (products_of (@() expmv (gpukronsum (N, N), b(1:4), -200)) < 180);

%!testif ; canUseGPU () # the vectors stay on the device
%! x = gpuArray (ones (400, 1));
%! for K = {gpukronsum(T, T), gpukronsum(T, triu (T)), gpuArray(kron (T, triu (T)))}
%!   assert (downloaded_by (@() expmv (K{1}, x, 0.1i)) < 1000);
%! endfor
