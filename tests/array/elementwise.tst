## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Element-wise operators and functions, scaling and class conversions.

%!shared operators, classes, reals, specials, elementary
%! operators = {@plus, @minus, @times, @rdivide, @ldivide, @lt, @le, @gt, @ge, ...
%!              @eq, @ne, @and, @or, @max, @min};
%! A = [3, -4, 0; 0.1, 5, -5];
%! Z = [3+4i, -5, 0; 0.1, 4-3i, 1i];
%! classes = {A, single(fliplr (A)), Z, single(flipud (Z)), A > 0, -5, ...
%!            single(0.1), 4+3i, true};
%! reals = [0, -0, 1, -1, 2, -3, 0.5, -2.5, 7.25, 1e-30, 1e30, Inf, -Inf, NaN];
%! parts = [0, -0, 1, -2, Inf, -Inf, NaN];
%! specials = complex (repmat (parts', 1, 7), repmat (parts, 7, 1))(:);
%! elementary = {@sqrt, @log, @log2, @log10, @exp, @sin, @cos, @tan, @sinh, ...
%!               @cosh, @tanh, @arg, @angle, @sign};

## Every pair of classes
%!testif ; canUseGPU ()
%! assert_on_device (operators([1:3, 6:end]), classes, classes);
%!testif ; canUseGPU ()
%! assert_on_device ({@rdivide, @ldivide}, classes, classes, 2);
%!testif ; canUseGPU ()
%! assert_on_device ({@power}, classes, classes, 64);
%!testif ; canUseGPU ()
%! assert_on_device ({@mod, @rem, @complex}, classes([1, 2, 6, 7]), classes([1, 2, 6, 7]));
%!testif ; canUseGPU ()
%! assert_on_device ({@mtimes, @mrdivide}, classes, classes(6:9), 2);
%!testif ; canUseGPU ()
%! assert_on_device ({@mtimes, @mldivide}, classes(6:9), classes, 2);
%!testif ; canUseGPU ()
%! assert_on_device ({@mpower}, classes(6:9), classes(6:9), 64);
%!testif ; canUseGPU ()
%! assert_on_device ({@uplus, @uminus, @not, @real, @imag, @conj, @abs, @floor, ...
%!                    @ceil, @round, @fix, @isnan, @isinf, @isfinite, @double, ...
%!                    @single, @logical, @complex, @full},
%!                   [classes, {reals, single(reals), specials, complex([1, 2]), ...
%!                              zeros(0, 3), {classes{3}, @ctranspose}}], "NaN to logical");
%!testif ; canUseGPU ()
%! assert_on_device (elementary, [classes, {reals, single(reals), abs(reals)}], 8);

## Inf, NaN and signed zeros
%!testif ; canUseGPU ()
%! assert_on_device ([operators, {@mod, @rem}], {reals, single(reals)},
%!                   {reals', single(reals')}, "NaN to logical");
%!testif ; canUseGPU ()
%! assert_on_device ({@power}, {abs(reals)}, {reals'}, 4);
%!testif ; canUseGPU ()
%! assert_on_device ({@power}, {reals}, {2, 3, -1, 0, 5, -2, 0.5}, 64);
%!testif ; canUseGPU ()
%! assert_on_device (operators, {specials, reals'}, {specials.', reals}, 2, "NaN to logical");
%!testif ; canUseGPU ()
%! assert_on_device (elementary, {specials, single(specials)}, 8);
%!testif ; canUseGPU ()
%! assert_on_device ({@(z) sqrt (1 - z), @(z) sqrt (z' + 1)}, {[5, -5, 1i]}, 2);

## Moduli near the ends of the range, and near 1
%!testif ; canUseGPU ()
%! z = [1e308+1e308i, 1e-308+2e-308i, 3e-320+4e-320i, 1e200+1e-200i, 1+1e-10i];
%! assert_on_device ({@abs, @sqrt, @log, @sign, @(z) z ./ z}, {z}, 4);
%! assert_on_device ({@exp, @tanh}, {[710+0.8i, -800+1i, 30-2i]}, 8);

## Results that scripts compare for equality
%!testif ; canUseGPU ()
%! assert_on_device ({@(x) x .^ ((0:15)'), @(x) x .^ -3, @(x) (x .* x) .^ 0.5}, {1:10});
%! assert_on_device ({@log2}, {2 .^ (-60:60), single(2 .^ (-60:60))});
%! assert_on_device ({@log10}, {10 .^ (0:22)});
%! [m, n] = meshgrid (1:30);
%! assert_on_device ({@abs, @(z) z == abs (z), @(z) z > abs (z)},
%!                   {complex(m.^2 - n.^2, 2 * m .* n)});

## A complex result with no imaginary part is real
%!testif ; canUseGPU ()
%! randn ("state", 1);
%! z = complex (randn (1, 50), randn (1, 50));
%! assert_on_device ({@(z) z .* conj (z), @(z) z + z'.'}, {z, single(z)});
%! lazy = {[-2i, 3i, 0, -1i], @(z) z * 1i};
%! assert_on_device (operators, {lazy}, {-3, Inf, [1; 0], lazy}, 1);
%! assert_on_device ([elementary, {@complex, @(x) mod (x, 2), @(x) x .^ 0.5}], {lazy}, 8);

## Broadcasting, transposed views and sizes around the edges of a tile
%!testif ; canUseGPU ()
%! rand ("state", 2);
%! sizes = {[3, 1], [1, 4], [3, 4], [1, 1, 2], [3, 1, 2, 2], [1, 4, 1, 2], [0, 1], [1, 0], [2, 2]};
%! arrays = cellfun (@rand, sizes, "UniformOutput", false);
%! arrays{end+1} = {rand(4, 3) + 1i, @ctranspose};
%! assert_on_device ({@minus, @lt}, arrays, arrays, "nonconformant");
%!testif ; canUseGPU ()
%! rand ("state", 3);
%! for dims = [1, 31, 33, 257, 1023, 1025, 2050, 2; 1030, 33, 65, 5, 1, 3, 2, 600]
%!   [m, n] = deal (dims(1), dims(2));
%!   arrays = {rand(m, n), {rand(n, m), @transpose}, rand(m, 1), rand(1, n)};
%!   assert_on_device ({@minus}, arrays(1:2), arrays);
%! endfor
%!testif ; canUseGPU () # large enough for each thread to take several batches
%! [c, r] = deal (single (1:2101)', single (1:2001));
%! assert_on_device ({@(c) c + 3000 * r, @(c) ((c + 3000 * r)(:) > 5e6)(2:end), ...
%!                    @(c) (c > r)(2:end, end:-1:1), @(c) (c > r) != (r' > c' / 2)'}, {c});
%!testif ; canUseGPU ()
%! rand ("state", 4);
%! for trial = 1:40
%!   dims = randi (5, 1, randi ([2, 8]));
%!   dims(cumprod (dims) > 2000) = 1;
%!   part = @() rand (max (dims .* (rand (size (dims)) < 0.6), 1));
%!   assert_on_device ({@minus}, {part()}, {part()});
%! endfor

## Diagonal and permutation matrices
%!shared D, kinds
%! D = diag ([2, 0, -4]);
%! kinds = {D, single(D), 1i * D, {diag([1i, 2, 3]), @ctranspose}, eye(3)([2, 3, 1], :), ...
%!          magic(3), single(magic (3)), 2, single(2), 1i, true, [1, 2, 3]};
%!testif ; canUseGPU ()
%! assert_on_device ({@plus, @minus, @times, @eq, @max}, kinds(1:5), kinds(1:11));
%!testif ; canUseGPU ()
%! assert_on_device ({@minus, @power}, kinds(6:11), kinds(1:2), 8);
%!testif ; canUseGPU ()
%! assert_on_device ({@plus}, [kinds([1, 12]), {eye(2)}], kinds([1, 12]), "nonconformant");
%!testif ; canUseGPU ()
%! assert_on_device ({@uplus, @uminus, @not, @real, @imag, @conj, @abs, @sqrt, @exp, ...
%!                    @double, @single, @logical, @complex, @full}, kinds(1:5), 4);
%!testif ; canUseGPU ()
%! assert_on_device ({@mtimes, @(A, B) B * A}, kinds(1:4), kinds([1:4, 6:11]));
%!testif ; canUseGPU ()
%! assert_on_device ({@mtimes, @mrdivide, @(A, s) s \ A}, [kinds([1:3, 5]), {eye(2, 3)}],
%!                   {NaN, 0, single(2), 1i, true}, 1);
%!testif ; canUseGPU ()
%! divisors = {D, 1i * D, diag([2, 4], 2, 3), diag([2, 4], 3, 2)};
%! others = [divisors, {[1, 2, 3; 4, NaN, 6; 7, 8, Inf], [1i, 2, 3], [1, 2; 3, 4; 5, 6], ...
%!                      {[1, 2; 3, 4; 5, 6i], @ctranspose}, zeros(3, 0)}];
%! assert_on_device ({@mldivide, @mtimes, @(D, A) A * D}, divisors, others, 1,
%!                   "nonconformant");
%! ## Octave itself writes out of bounds when it divides by a tall one.
%! assert_on_device ({@(D, A) A / D}, divisors(1:3), others, 1, "nonconformant");
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! A = [2, 4; 6, 8];
%! tall = diag ([2, 4], 3, 2);
%! assert_same (gpuArray (A) / tall, [1, 1, 0; 3, 2, 0]);
%! assert_same (1i * A / gpuArray (tall), 1i * [1, 1, 0; 3, 2, 0]);
%! assert_same (gpuArray (single (A)) / single (tall), single ([1, 1, 0; 3, 2, 0]));
%! assert_same (gpuArray (A > 2) / tall, [0, 0.25, 0; 0.5, 0.25, 0], eps);
%! assert_same (gpuArray (diag ([2, 8])) / tall, diag ([1, 2], 2, 3));

## Operators that assign leave copies alone
%!test
%! G = H = gpuArray ([1, 2, 3]);
%! G += 1;
%! G .*= H;
%! G /= 2;
%! assert (gather (G), [1, 3, 6]);
%! assert (gather (H), [1, 2, 3]);

## Host scalars travel as arguments, and plain arithmetic never synchronises
%!testif ; canUseGPU ()
%! G = gpuArray (magic (4));
%! before = __gpulinalg__ ("traffic");
%! H = max (2 * G .^ 2 - 1i, 0) / 3 > single (4);
%! assert (__gpulinalg__ ("traffic"), before);
%! assert (gather (H), max (2 * magic (4) .^ 2 - 1i, 0) / 3 > single (4));

%!error <invalid conversion from NaN to logical> gpuArray ([1, NaN]) & true
%!error <nonconformant arguments \(op1 is 1x2, op2 is 1x3\)> gpuArray ([1, 2]) + [1, 2, 3]
