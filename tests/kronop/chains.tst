## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Operators with terms that are matrix products, such as D * K with a diagonal D.

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! rand ("state", 1);
%! randn ("state", 1);
%! for sizes = {[2, 3; 2, 3], [3, 2; 2, 2], [2, 3; 3, 2]}
%!   [K, F] = random_kronop (sizes{1}(1,:), sizes{1}(2,:));
%!   [D, E] = deal (diag (randn (rows (F), 1) + 1i), diag (1:columns (F)));
%!   for make = {@(A) D * A * E - 2 * A * sparse (E), @(A) 2i * A' * D * A + E, ...
%!               @(A) kron ([1, 2], D * (A + eye (size (A))), [1; 3])}
%!     [C, G] = deal (make{1} (K), make{1} (F));
%!     assert (class (C), "gpukronop");
%!     for f = {@full, @ctranspose, @transpose, @(A) conj (A) / 2, @diag, @sum, @(A) norm (A, "fro"), ...
%!              @(A) A * (1:columns (A))', @(A) (1:rows (A)) * A, @(A) A([end, 1],[2, 1, 2]), @(A) A(2,:)}
%!       assert_formed (f{1} (C), f{1} (G), K);
%!     endfor
%!     assert (full (gather (sparse (C))), G, 1e-5 * norm (G));
%!     assert (full (gather (single (C))), single (G), 1e-5 * norm (G));
%!   endfor
%!   assert (ishermitian (K' * real (D) * K) && ! ishermitian (K' * D * K) && ! isreal (D * K));
%!   assert_formed (trace (K' * D * K), trace (F' * D * F), K);
%! endfor

%!test # nothing is formed, and nothing of a vector's size comes back from the device
%! warning ("error", "gpulinalg:host-fallback", "local");
%! A = gpuArray ([2, 1; 3, 4]);
%! K = gpukronop (repmat ({A}, 1, 3){:}, speye (2^12));
%! d = gpuArray.colon (1, 2^15)';
%! C = diag (d) * K * diag (d);
%! assert (gather (C(2^12 + 1,1)), 12 * (2^12 + 1));
%! assert (gather (diag (C)), gather (d .^ 2 .* diag (K)));
%! assert (downloaded_by (@() {C(5,7), trace(C), diag(K, 2^12), sum(C), isreal(C)}) < 2^12);

%!test # a multiple of the identity only scales
%! K = gpukronop ([2, 1; 1, 2], magic (3));
%! assert (disp (3 * eye (6) * K * speye (6)), disp (3 * K));

%!test # format 2
%! K = diag (1:6) * (gpukronop (single (magic (2)), magic (3)) + 2i * eye (6));
%! [G, file] = deal (gpuArray (K), tempname ());
%! cleanup = onCleanup (@() unlink (file));
%! for format = {"-text", "-binary", "-v7"}
%!   save (format{1}, file, "K", "G");
%!   loaded = load (file);
%!   assert ({full(loaded.K), disp(loaded.G), gather(full (loaded.G))}, {full(K), disp(G), full(K)});
%! endfor
%! assert ([struct(loaded.K).format, struct(gpukronop (2) + 1).format], [2, 1]);
