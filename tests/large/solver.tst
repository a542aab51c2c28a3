## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Decompositions at sizes where the libraries take their blocked paths.

%!testif ; has_vendor_solver ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! randn ("state", 3);
%! type = 0;
%! for kind = {"even", "graded", "clustered", "deficient", "zero", "huge", "tiny"}
%!   type = mod (type, 4) + 1;
%!   assert_decomposes ("eig", with_spectrum (kind{1}, 300, "hermitian", type));
%!   for name = {"lu", "qr", "svd"}
%!     assert_decomposes (name{1}, with_spectrum (kind{1}, 280, 200, type));
%!     assert_decomposes (name{1}, with_spectrum (kind{1}, 150, 230, 5 - type));
%!   endfor
%! endfor

%!testif ; has_vendor_solver ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! randn ("state", 4);
%! for type = 1:4
%!   for dims = [900, 900; 5000, 300; 300, 2000]'
%!     A = with_spectrum ("even", dims(1), dims(2), type);
%!     B = random_of_type (dims(1), 3, type);
%!     assert_same (gpuArray (A) \ B, A \ B, 1000 * eps (class (A)));
%!   endfor
%!   A = with_spectrum ("deficient", 600, 300, type);
%!   b = randn (600, 1);
%!   assert_same (gpuArray (A) \ b, pinv (A) * b, 1000 * eps (class (A)));
%!   assert (rank (gpuArray (A)), 150);
%! endfor
%! assert_same (gpuArray (ones (400, 300)) \ (1:400)', repmat (200.5 / 300, 300, 1), 1e-12);
