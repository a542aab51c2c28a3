## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Special functions, choices, convolutions and questions about a matrix.

%!shared matrices, vectors, pages, reals, plane
%! [matrices, vectors, pages] = array_samples ();
%! reals = [0, 1e-300, 1e-9, 0.1, 0.5, 0.999, 1, 1.5, 2, 7.25, 30, 171, 1e9, 1e200, Inf, NaN];
%! reals = [reals; -reals];
%! plane = [-30, -1.5, -0.9, -1e-9, 1e-5, 0.4, 1.1, 3] + 1i * [-20; -1.3; -0.2; 1e-7; 0.8; 2.5];

%!testif ; canUseGPU ()
%! assert_on_device ({@asin, @acos, @atan, @asinh, @acosh, @atanh, @log1p, @expm1},
%!                   {reals(:,1:7), reals(:,1:12), single(reals(:,3:12)), plane, single(plane), [true, false]}, 16);
%! assert_on_device ({@atan, @asinh, @expm1, @cbrt, @erf, @erfc, @gamma, @eps, @roundb},
%!                   {reals, single(reals)}, 16);
%! ## Octave's own lose digits in the tails.
%! assert_on_device ({@erfinv, @erfcinv}, {reals(:,[1, 4:5, 7:end]), single(reals(:,[1, 4:5, 7:end]))}, 16);
%! assert (erfc (gather (erfcinv (gpuArray ([1e-300, 1e-9, 1.999])))), [1e-300, 1e-9, 1.999], -1e-12);
%! assert (erf (gather (erfinv (gpuArray ([1e-300, -1e-9, 0.999])))), [1e-300, -1e-9, 0.999], -1e-15);
%! assert_on_device ({@gammaln, @lgamma}, {reals(1,:), [-0.5, -1.5, -3, 4], single([0.3, 9])}, 16);
%! assert_on_device ({@erf, @erfc}, {plane(2:end,2:end), single(plane(3:5,3:7))}, 200);
%! assert_on_device ({@sind, @cosd, @atand, @acot}, {[0, 30, 90, 180, -1.5]}, 16);

%!testif ; canUseGPU ()
%! assert_on_device ({@atan2, @hypot, @(x, y) hypot (x, y, 3)}, {reals(:), single(2)}, {reals(:)', -3}, 2);
%! assert_on_device ({@hypot}, matrices(3:4), matrices(1:3), 2);
%! assert_on_device ({@xor, @(x, y) xor (x, y, true)}, matrices([1, 3, 5]), {matrices{5}, [0, 2, 0, 1], NaN}, "NaN|compatible");

%!testif ; canUseGPU ()
%! A = matrices{1};
%! assert_on_device ({@(m, x) merge (m, x, -x), @(m, x) ifelse (m, x(1), x), @(m, x) merge (m, x, 2)},
%!                   {A > 0, A, {A' > 0, @transpose}, false}, matrices([1:4, 8]), "cannot merge");

%!testif ; canUseGPU ()
%! s = 2;
%! assert_on_device (cellfun (@(f) @(a, b) bsxfun (f, a, b),
%!                            {@plus, @times, @max, @ge, @or, "minus", @(a, b) abs (a - b) .^ 2 / (2 * s)},
%!                            "UniformOutput", false),
%!                   {[1, 2, 3], single([1i; 2]), pages{1}}, {[4; -5], 2, ones(3)}, "dimension|nonconformant");

## Any other function sees the columns one by one.
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! A = magic (3);
%! for f = {@(a, b) a - sum (b), @(a, b) a .* (a \ b), @(a, b) a + b(1), @(a, b) a + A(:,1)}
%!   assert_same (bsxfun (f{1}, gpuArray (A), A(:,2)), bsxfun (f{1}, A, A(:,2)));
%! endfor

%!testif ; canUseGPU ()
%! assert_on_device ({@conv2, @(a, b) conv2 (a, b, "same"), @(a, b) conv2 (a, b, "valid"), @filter2, @convn},
%!                   matrices([1:3, 5, 7, 11]), {[1, 0; -2, 3], 2, [1i; 2; 3; 4], ones(4, 5)});
%! assert_on_device ({@conv, @(a, b) conv (a, b, "same"), @(a, b) conv (a, b, "valid"), ...
%!                    @(a, b) conv2 (a, b, magic (4) + 1i), @(a, b) conv2 (a, b, magic (4) + 1i, "same")},
%!                   vectors(1:4), {[1, -2], [1; 2; 3]});
%! assert_same (conv2 (gpuArray ([1i, 2]), 1, [1, 2]), [1i, 2i; 2, 4]);  # Octave drops the imaginary part
%! assert_on_device ({@polyval, @(p, x) polyval (p, x, [], [1, 2])}, {[2, 0, -1, 3], single([1i; 2]), 4},
%!                   [matrices([1:3, 6]), pages(1), {2}]);

%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! Z = [1, 2i; -2i, 3];
%! for x = {Z, abs(Z), 1i * Z, tril(Z), triu(ones (2, 3)) > 0, eye(3), full(eye (2, 3)), eye(2)([2, 1], :), ...
%!          [1, NaN; 0, 1], single(Z + [0, 1e-6; 0, 0]), [0; 1], ones(0, 0)}
%!   for G = stored_forms (x{1})
%!     for f = {@ishermitian, @issymmetric, @istril, @istriu, @isdiag, @(x) ishermitian (x, 1e-3), ...
%!              @(x) issymmetric (x, "skew")}
%!       assert (f{1} (G{1}), f{1} (x{1}));
%!     endfor
%!   endfor
%! endfor

%!testif ; canUseGPU () # the parts are finite a little beyond where cosh overflows
%! z = [710.6, -710.6] + 0.785i;
%! assert_same (cosh (gpuArray (z)), cosh (z), 4 * eps);
%! assert_same (sin (gpuArray (1i * z)), sin (1i * z), 4 * eps);
