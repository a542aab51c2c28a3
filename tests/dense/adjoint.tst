## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## A matrix times its own transpose is exactly symmetric, and times its adjoint
## exactly Hermitian, as in Octave.

%!function assert_mirrored (f, mirror, X, tol)
%!  for G = stored_forms (X)
%!    C = gather (f (G{1}));
%!    assert (isequal (C, mirror (C)), "%s of a %s is not mirrored", func2str (f), typeinfo (X));
%!    assert_same (C, f (X), tol);
%!  endfor
%!endfunction

%!shared
%! randn ("state", 1);
%! rand ("state", 1);

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for type = 1:4
%!   X = random_of_type (40, 90, type);
%!   tol = 20 * eps (class (X));
%!   for f = {@(X) X * X', @(X) X' * X, @(X) X(:,3:35) * X(:,3:35)', ...
%!            @(X) X(:,1:7)' * X(:,1:7), @(X) X(:,2) * X(:,2)', @(X) X(:,2)' * X(:,2), ...
%!            @(X) X(:)' * X(:), @(X) X(5:70) * X(5:70)'}
%!     assert_mirrored (f{1}, @ctranspose, X, tol);
%!   endfor
%!   assert_mirrored (@(X) X.' * X, @transpose, X, tol);
%!   assert_mirrored (@(X) X * X.', @transpose, X, tol);
%!   assert (isreal (dot (gpuArray (X(:)), X(:))));
%! endfor

%!test # past a panel of the CPU's, with a long inner dimension, and with triangles
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_mirrored (@(X) X * X', @ctranspose, random_of_type (401, 9, 3), 1e-14);
%! assert_mirrored (@(X) X' * X, @ctranspose, random_of_type (3000, 5, 1), 1e-14);
%! for cut = {@tril, @triu}
%!   T = cut{1} (gpuArray (random_of_type (200, 200, 3)));
%!   C = gather (T * T');
%!   assert (ishermitian (C));
%!   assert_same (C, gather (T) * gather (T)', 1e-14);
%! endfor

%!test # at orders around the edges of the tiles that are mirrored
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for n = [31, 32, 33, 65]
%!   assert_mirrored (@(X) X * X', @ctranspose, (1:n)' + [1i, 2], 0);
%! endfor

%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! S = sprandn (30, 50, 0.4);
%! Z = S + 1i * sprandn (S);
%! assert_mirrored (@(X) X * X', @ctranspose, S, 1e-14);
%! assert_mirrored (@(X) X' * X, @ctranspose, Z, 1e-14);
%! assert_mirrored (@(X) X.' * X, @transpose, Z, 1e-14);
%! assert_mirrored (@(X) conj (X) * X.', @ctranspose, full (Z), 1e-14);
%! assert_mirrored (@(X) X(2:2:end, 3:9) * X(2:2:end, 3:9)', @ctranspose, full (Z), 1e-14);

%!test # what only looks like a transpose is multiplied in full
%! X = round (4 * random_of_type (6, 6, 3));
%! for G = stored_forms (X)
%!   for f = {@(X) X * X, @(X) X' * X', @(X) X(:,1:3) * X(:,2:4)', @(X) X(:,1:3) * X(:,1:2:5)', ...
%!            @(X) X(:,1:3) * X(1:3,:), @(X) X(:,1) * X(1,:), @(X) X(1:4)' * X(1:2:7), ...
%!            @(X) reshape (X, 9, 4) * reshape (X, 4, 9), @(X) X(1:3,1:3) * X(1:3,1:3), ...
%!            @(X) X(2:5,:)(1:3,:) * X(1:3,:)', @(X) X(:,1:3) * (2 * X)(:,1:3)'}
%!     assert_same (f{1} (G{1}), f{1} (X));
%!   endfor
%!   assert_same (gputrmm (G{1}, G{1}', "lower", "lower"), tril (X) * tril (X'));
%!   assert_same (gputrmm (G{1}, G{1}', "unitlower", "upper"), (tril (X, -1) + eye (6)) * triu (X'));
%! endfor

%!test # nor is a range the same after a write
%! G = gpuArray (magic (4)) + 0;
%! before = G(:,1:2);
%! G(1) = 0;
%! assert_same (before * G(:,1:2)', magic (4)(:,1:2) * gather (G)(:,1:2)');
