## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The rules and faults of the vendors' sparse libraries.

%!test # with no work space and with some
%! for n = [3, 40]
%!   S = spdiags (ones (n, 1) * [1, 2, 3], -1:1, n, n);
%!   assert_every_form (@mtimes, 0, S, (1:n)');
%!   assert_every_form (@mtimes, 0, S, reshape (1:6*n, n, 6));
%! endfor

%!test # Inf and NaN in the first row of X reach only the rows that use it
%! S = sparse ([1, 0, 2; 0, 3, 0; 0, 0, 0; 0, 4, 5; -1, 0, 0]);
%! for k = [1, 4, 5, 9, 70]
%!   X = reshape (1:3*k, 3, k);
%!   X(1,1:3:end) = Inf;
%!   X(1,end) = NaN;
%!   assert_every_form (@mtimes, 0, S, X);
%!   assert_every_form (@mtimes, 0, X.', S.');
%!   assert_every_form (@mtimes, 0, S, complex (1, X));
%! endfor

%!test # the same with rows of every length, over many blocks
%! S = spdiags (mod ((1:20000)' * (1:11), 7), -5:5, 20000, 20000);
%! X = mod ((1:20000)' * (1:5), 11);
%! X(1,[2, 5]) = [NaN, -Inf];
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_same (gpuArray (S) * X, S * X);

%!test # nor do they reach unknowns that do not depend on them
%! L = sparse ([1, 0, 0; 0, 2, 0; 0, 1, 4]);
%! B = [NaN, Inf, 1:4; 2 * ones(1, 6); 5 * ones(1, 6)];
%! assert_every_form (@mldivide, 0, L, B);
%! assert_every_form (@mldivide, 0, L.', B);
%! assert_every_form (@mtimes, 0, L, sparse (B));
