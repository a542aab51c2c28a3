## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Integer gpuArrays have exactly Octave's results, at the limits of every class.

%!shared columns, matrices, wholes, fractions, arithmetic, comparisons, on_bits
%! columns = integer_samples ();
%! matrices = cellfun (@(x) reshape (x(1:24), 4, 6), columns, "UniformOutput", false);
%! wholes = [0, -0, 1, -1, 2, 3, -7, 255, 65535, 65536, 2^31, -2^31, 2^53, -2^62];
%! fractions = [0.5, -0.5, 1.5, 2.5, 0.49999999999999994, 1/3, -1e-300, 1e19, 1e300, Inf, -Inf, NaN];
%! safely = @(f) @(x, y) f (x, y + 2 * (round (y) == -1));  # Octave hangs on intmin and -1
%! arithmetic = {@plus, @minus, @times, @rdivide, @ldivide, @power, safely(@mod), safely(@rem), @max, @min};
%! comparisons = {@lt, @le, @gt, @ge, @eq, @ne};
%! on_bits = cellfun (@(f) @(x, y) f (repmat (x, size (y)), repmat (y, size (x))),
%!                    {@bitand, @bitor, @bitxor}, "UniformOutput", false);

%!function swapped = swap (functions)
%!  swapped = cellfun (@(f) @(x, y) f (y, x), functions, "UniformOutput", false);
%!endfunction

%!testif ; canUseGPU () # two of one class
%! for x = columns
%!   assert_on_device ([arithmetic, comparisons, on_bits, {@and, @or, @xor}], x, {x{1}'});
%! endfor

%!testif ; canUseGPU () # with whole numbers, as arrays and one by one
%! functions = [arithmetic, comparisons, on_bits];
%! assert_on_device ([functions, swap(functions)], columns, {wholes});
%! assert_on_device ([functions, swap(functions([1:5, 7:end]))], columns, {single(wholes)});
%! assert_on_device ([functions, swap(functions)], columns, num2cell ([0, 2, -7, 65535]));

%!testif ; canUseGPU () # with fractions, Inf and NaN
%! functions = [arithmetic([1:5, 7:10]), comparisons, on_bits];
%! assert_on_device ([functions, swap(functions)], columns(1:6), {fractions, single(fractions), 0.3});
%! assert_on_device ({@power, swap({@power}){1}}, columns(1:6), {fractions});
%! functions = [arithmetic(7:10), comparisons, on_bits];
%! assert_on_device ([functions, swap(functions)], columns(7:8), {[fractions, 2^63, -2^63, 2^64]});

%!test # 64-bit arithmetic with those falls back
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for f = [arithmetic, swap(arithmetic)]
%!   for x = columns(7:8)
%!     for y = [{fractions}, num2cell([0.5, 2^63, 2^64])]
%!       assert_same (f{1} (gpuArray (x{1}), y{1}), f{1} (x{1}, y{1}));
%!     endfor
%!   endfor
%! endfor

%!testif ; canUseGPU () # with logical values, and with other classes
%! assert_on_device ([arithmetic([1:6, 9, 10]), comparisons, on_bits, {@and}], columns, {[true, false]});
%! assert_on_device (comparisons, columns, cellfun (@transpose, columns, "UniformOutput", false));
%! assert_on_device ({@plus, @times, @power, @mod, @and}, {int8([1, 2])},
%!                   {int8([3, 4]), int16([3, 4]), uint8(3), [1i, 2], sparse([1, 2]), [1, NaN](2)},
%!                   "not implemented|combine|complex|NaN|wrong type|invalid");

%!testif ; canUseGPU () # functions of one
%! assert_on_device ({@uminus, @uplus, @not, @abs, @sign, @real, @imag, @conj, @floor, @ceil, @round, ...
%!                    @fix, @isnan, @isinf, @isfinite, @logical, @full, @bitcmp, @(x) 3 * x, ...
%!                    @(x) x / 2, @(x) 2 \ x, @(x) x .^ 2, @(x) merge (x > 2, x, x - 1)}, columns);
%! assert_on_device ({@sqrt, @(x) exp (x / 2^60), @(x) hypot (x, 3), @roundb, @arg}, columns, 4);

%!testif ; canUseGPU () # conversions
%! casts = cellfun (@(x) str2func (class (x)), [columns, {1, single(1)}], "UniformOutput", false);
%! edges = [2 .^ [7, 8, 15, 16, 31, 32, 63, 64]' + [-1, -0.5, 0], 2 .^ (57:64)' * (1 - eps)];
%! odd = {int64(2)^60 + int64(2)^36 + [-1, 0, 1]};  # single (double (x)) would round twice
%! floats = {[wholes, fractions], [edges; -edges], single([edges; -edges]), [true, false], eye(2)};
%! assert_on_device (casts, [columns, odd, floats, {{matrices{7}, @transpose}}]);
%! assert_on_device ({@(x) cast (x, "uint8"), @(x) cast (x, "like", int16 (1))}, floats);
%! assert_on_device ({@int8}, {1, 1i, sparse(1), {[1i, 2], @(z) z - z}, {[-1, 4], @sqrt}},
%!                   "conversion|wrong type");

%!testif ; canUseGPU () # typecast
%! to = @(name) @(x) typecast (typecast (x, name), "uint32");
%! assert_on_device (cellfun (to, {"uint8", "int16", "int64", "single", "double", "single complex"},
%!                            "UniformOutput", false),
%!                   {uint16(1:8), int64([1; 2]), [pi, 1i], single([1; 2]), true(1, 8), uint8(1:3)},
%!                   "incorrect number");
%! G = gpuArray (uint8 (1:4));
%! H = typecast (G, "uint32");
%! H(1) = 0;
%! assert_same (G, uint8 (1:4));

%!testif ; canUseGPU () # bits of floating-point numbers
%! numbers = [0; 1; 5.7; 2.5; -3; 255; 2^24 + 1; 2^53 - 1; 2^60; 1e30; NaN];
%! assert_on_device (on_bits, {numbers, single(numbers), [true; false]},
%!                   {numbers', single(numbers'), [true, false]});
%! assert_on_device ({@bitcmp, @(x) bitget (x, 3), @(x) bitcmp (x, 4)}, {[0, 5, 2^20], single([0, 5])});

%!testif ; canUseGPU () # shifts
%! shift = @(x, k) bitshift (repmat (x, size (k)), repmat (k, size (x)));
%! numbers = [0; 1; 10.7; -10; 2^24 - 1; 2^52 + 1; 2^60];
%! assert_on_device ({shift}, [columns, {numbers, single(numbers)}], {-31:31, int8([-2, 3]), [32, 63, 64, 99]});
%! assert_on_device ({shift}, [columns(7:8), {numbers}], {-63:-32});
%! assert_on_device ({@bitshift}, {uint8([1, 2]), [true, false]}, {1, [1, 0.5], 0.5, [1; 2]},
%!                   "integers|logical|match");

%!test # the remainder of the least integer over -1
%! assert_same (mod (gpuArray (intmin ("int32") + [0, 5]), -1), int32 ([0, 0]));
%! assert_same (rem (intmin ("int64"), gpuArray (int64 ([-1, -3]))), int64 ([0, -2]));

%!test # Octave takes a long shift to the right modulo the width of a register
%! assert_same (bitshift (gpuArray (uint32 ([5, 2^31])), -33), uint32 ([0, 0]));
%! assert_same (bitshift (gpuArray (int8 ([5, -5])), [-32, -200]), int8 ([0, -1]));
%! assert_same (bitshift (gpuArray ([10, 2^52]), [-65, -40]), [0, 2^12]);

%!testif ; canUseGPU () # Octave's files for bits and quotients
%! assert_on_device ({@(x) bitget (x, 3), @(x) bitget (x(6), 1:7), @(x) bitset (abs (x), 2), ...
%!                    @(x) bitset (abs (x), 3, 0), @(x) bitcmp (x, 5)}, columns);
%! for rounding = {"fix", "floor", "ceil", "round"}
%!   divide = @(x, y) idivide (x, y, rounding{1});
%!   for x = columns([1, 6, 7])
%!     assert_on_device ({divide}, x, {flipud(x{1}), x{1}(15), 3});
%!   endfor
%! endfor

%!testif ; canUseGPU () # indexing and rearranging
%! assert_on_device ({@(x) x', @(x) x(:), @(x) x(2:3, end:-2:1), @(x) x([4, 1, 1], :), @(x) x(x > 2), ...
%!                    @(x) x(3), @(x) x'(:), @(x) reshape (x, 2, 3, 4), @(x) repmat (x, 2, 2), ...
%!                    @(x) permute (reshape (x, 2, 3, 4), [3, 1, 2]), @(x) circshift (x, [1, 2]), @flipud, ...
%!                    @rot90, @fftshift, @(x) repelem (x, 2, 1), @diag, @(x) diag (x(:, 1)), @tril, ...
%!                    @(x) triu (x', 1), @(x) toeplitz (x(:, 1)), @(x) [x, x; x, x], @(x) cat (3, x, x), ...
%!                    @(x) postpad (x, 6), @(x) blkdiag (x, x), @(x) meshgrid (x(:, 1)), ...
%!                    @(x) repmat (x, 9, 9)'(:)}, matrices);
%! others = [{[2.5; -1e30; NaN], single(300), [true; false]}, columns];
%! assert_on_device ({@(x, y) [x; y], @(x, y) [y; x], @(x, y) [x(1), y(1)]}, columns([1, 4, 8]), others);

%!function x = with_entries (x, y, varargin)
%!  x(varargin{:}) = y;
%!endfunction
%!function x = without_row (x)
%!  x(2, :) = [];
%!endfunction

%!testif ; canUseGPU () # assignment, growth and deletion
%! on = @(x, y) x + 0 * (y(1) > 0);  # takes x to where y is
%! assert_on_device ({@(x, y) with_entries (on (x, y), y(1), [2, 5]), ...
%!                    @(x, y) with_entries (on (x, y), y(1:2), 7, 2:3)},
%!                   [matrices([2, 3, 5, 7]), {magic(4), single(magic (4)), magic(4) * 1i}],
%!                   [columns, {[2.5, NaN], single([-1e9, 1]), [true, false]}]);
%! assert_on_device ({@without_row}, matrices);

%!testif ; canUseGPU () # as subscripts
%! assert_on_device ({@(x, k) (x + 0 * double (k(1)))(k), @(x, k) sub2ind ([20, 20], k, k + 0 * x(1)), ...
%!                    @(x, k) accumarray (k(:), full (x(1:3))' + 0 * double (k(1)))},
%!                   {magic(5), sparse(magic (5))}(1), cellfun (@(x) cast ([20, 1, 3], class (x)), columns,
%!                                                           "UniformOutput", false));
%! assert_same (gpuArray (sparse (magic (3)))(gpuArray (uint8 ([3, 1])), :), sparse (magic (3)([3, 1], :)));

%!testif ; canUseGPU () # order
%! second = @(f) @(x) nthargout (2, f, x);
%! ordering = {@sort, @(x) sort (x, 2, "descend"), @max, @(x) min (x, [], 2), @(x) max (x'), @cummax, ...
%!             @(x) cummin (x, 2), @sortrows, @(x) ismember (x, x(1:2:end))};
%! assert_on_device ([ordering, cellfun(second, ordering, "UniformOutput", false), ...
%!                    {@unique, @(x) nthargout (3, @unique, x), @median, @(x) median (x(1:3, :)), ...
%!                     @(x) histc (x(:), unique (x(1:3:end))), @(x) lookup (sort (x(:)), x), ...
%!                     @(x) ismember (x, [1, 2.5]), @(x) setdiff (x, x(1:3)), ...
%!                     @(x) x * [issorted(x(:)) + 2 * isequal(x, x + 0) + 4 * isequal(x, x - 1)]}], matrices);
%! long = cellfun (@(x) x(randi (end, 5000, 1)), columns([3, 7, 8]), "UniformOutput", false);
%! assert_on_device ({@sort, second(@sort), second(@max), @cummin}, long);

%!testif ; canUseGPU () # counts, sums and differences
%! assert_on_device ({@any, @(x) all (x, 2), @nnz, @find, @(x) nthargout (3, @find, x), @diff, ...
%!                    @(x) diff (x, 2, 2), @(x) accumarray ([1; 4; 1; 4], x(:, 4))}, matrices);
%! positive = cellfun (@(x) abs (x(:, 3:4)), matrices, "UniformOutput", false);
%! assert_on_device ({@sum, @(x) sum (x, 2), @mean, @cumsum, @(x) sum (x, "native"), @(x) sum (x + x), ...
%!                    @(x) sum (x(:), "double")}, positive);
%! assert_on_device ({@(x) accumarray ([1; 4; 1; 4], x(:, 1), [], @max), ...
%!                    @(x) accumarray ([1; 4; 1; 4], x(:, 2), [5, 1], @min, x(1))}, matrices(1:6));

%!test # a sum saturates once, at its end
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for type = {"int8", "int32", "int64"}
%!   [least, most] = deal (intmin (type{1}), intmax (type{1}));
%!   x = [repmat(most, 3000, 1); repmat(least, 3000, 1); 100 * ones(30, 1, type{1}); -5];
%!   assert_same (sum (gpuArray ([x, x(end:-1:1)]), "native"), cast ([-5, -5], type{1}));
%!   assert_same (sum (gpuArray ([most, most, most; least, least, 1; most, 5, -6]), 2, "native"),
%!                [most; least; most - 1]);
%! endfor
%! assert_same (sum (gpuArray (intmax ("uint64") - uint64 ([9, 0; 9, 2^60])), "native"),
%!              repmat (intmax ("uint64"), 1, 2));
%! assert_same (sum (gpuArray ([intmax("uint64") - 9, 8]), "native"), intmax ("uint64") - 1);
%! native = merge (isinteger (cumsum (int8 (1))), {{}}, {{"native"}}){1};
%! assert_same (cumsum (gpuArray (int8 ([127, 10, -100])), native{:}), int8 ([127, 127, 37]));

%!test # making them
%! warning ("error", "gpulinalg:host-fallback", "local");
%! G = gpuArray (int16 (1));
%! assert_same ({zeros(2, 3, "uint8", "gpuArray"), ones(2, "like", G), gpuArray.eye(2, "int64")},
%!              {zeros(2, 3, "uint8"), ones(2, "int16"), eye(2, "int64")}, 0, "gpuArray");
%! gpurng (3);
%! expected = int16 (gather (randi ([-9, 9], 4, "gpuArray")));
%! gpurng (3);
%! assert_same (randi ([-9, 9], 4, "like", G), expected, 0, "gpuArray");
%! assert ({underlyingType(G), isinteger(G), isfloat(G), isnumeric(G), sizeof(G)},
%!         {"int16", true, false, true, 2});
%!assert ([intmin(gpuArray (int16 (1:2))), intmax(gpuArray (int16 (1)))], int16 ([-32768, 32767]))
%!error <double or single, not int16> rand (2, "like", gpuArray (int16 (1)))
%!error <double or single, not int8> NaN (2, "int8", "gpuArray")

%!test # the package's functions take them as they take integer matrices
%! warning ("error", "gpulinalg:host-fallback", "local");
%! L = int16 ([2, 0; 300, 4]);
%! for f = {@gpukron, @gputrmm, @gputrsm, @pagemtimes}
%!   assert_same (f{1} (gpuArray (L), gpuArray (L')), f{1} (L, L'), 0, "gpuArray");
%! endfor
%! assert_same (gpuperm (magic (3), gpuArray (uint8 ([3, 1, 2]))), magic (3)([3, 1, 2], [3, 1, 2]));
%! assert_same (gpukronop (gpuArray (L), L) * ones (4, 1), kron (L, L) * ones (4, 1));

%!test # display and files
%! G = gpuArray (columns{8}(1:2));
%! assert (evalc ("disp (G)"), evalc ("disp (columns{8}(1:2))"));
%! assert (regexp (evalc ("H = repmat (G, 300, 1)"), '600x1 uint64'));
%! file = tempname ();
%! unwind_protect
%!   saved = cellfun (@gpuArray, [matrices, {zeros(0, 3, "int8"), int32(7)}], "UniformOutput", false);
%!   for format = {"-text", "-binary", "-hdf5", "-v7"}
%!     save (format{1}, file, "saved");
%!     assert_same (load (file).saved, cellfun (@gather, saved, "UniformOutput", false));
%!   endfor
%! unwind_protect_cleanup
%!   delete (file);
%! end_unwind_protect

%!error <int8> blkdiag (gpuArray (speye (2)), int8 (3))
%!error <int8> blkdiag (speye (2), gpuArray (int8 (3)))
