## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## A gpuArray in the language itself: queries, control flow, containers,
## brackets, display, and the rules of the fallback warning.

## Size and type

%!test
%! queries = {@size, @numel, @ndims, @rows, @columns, @length, @isempty, ...
%!            @isscalar, @isvector, @isrow, @iscolumn, @ismatrix, @issquare, ...
%!            @isnumeric, @isfloat, @islogical, @isinteger, @ischar, @isreal, ...
%!            @iscomplex, @issparse, @isobject, @(x) size (x, 2), ...
%!            @(x) isa (x, "float"), @(x) size_equal (x, ones (2))};
%! for [X, name] = sample_arrays ()
%!   G = gpuArray (X);
%!   assert (cellfun (@(f) {f(G)}, queries), cellfun (@(f) {f(X)}, queries));
%!   assert (downloaded_by (@() cellfun (@(f) {f(G)}, queries)), 0);
%!   assert (underlyingType (G), class (X));
%! endfor

%!error <out of memory or dimension too large> numel (gpuArray (sparse (1e18, 100)))

%!test # a complex result is real if its imaginary part is zero
%! Z = gpuArray ([1i, 2i]);
%! assert ([isreal(Z .* Z), iscomplex(Z .* Z), isreal(Z + Z)], [true, false, false]);
%! assert_same (Z .* Z, [-1, -4]);
%! assert (iscomplex (gpuArray (complex ([1, 2]))));
%! assert_same (gpuArray (complex ([1, 2]))', [1; 2]);

## Transposes

%!test
%! for [X, name] = rmfield (sample_arrays (), "n_d")
%!   G = gpuArray (X);
%!   views = {};
%!   before = __gpulinalg__ ("live_bytes");
%!   views = {G', G.', G'', G'.'};
%!   assert (__gpulinalg__ ("live_bytes"), before);
%!   cellfun (@assert_same, views, {X', X.', X'', X'.'});
%! endfor

%!error <transpose not defined for N-D objects> gpuArray (ones (2, 2, 2))'

%!test # fused operators, with the transposed operand on the host or on the device
%! A = [2, 1i; 0, 4];
%! B = [1, 2; 3i, 4];
%! for X = {A, sparse(A), diag(diag (A)), eye(2)(:, [2, 1]), single(A), 2i}
%!   for f = {@(a, b) a' * b, @(a, b) a.' * b, @(a, b) b * a', @(a, b) b * a.', ...
%!            @(a, b) a' \ b, @(a, b) a.' \ b}
%!     expected = f{1} (X{1}, B);
%!     assert_same (f{1} (X{1}, gpuArray (B)), expected, 1e-6);
%!     assert_same (f{1} (gpuArray (X{1}), B), expected, 1e-6);
%!   endfor
%! endfor

## Operators

%!test
%! G = original = gpuArray ([1, 2]);
%! G += 3;  G -= [1, 2];  G *= 2;  G /= 3;  G .^= 2;  G++;  G++;  --G;
%! G(2) += 1;
%! assert_same (G, [5, 6]);
%! assert_same (original, [1, 2]);
%! x = [1, 1];
%! x += original;
%! assert (isgpuarray (x));

%!test # operands that a gpuArray cannot hold
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert (gpuArray ([1.5, 200]) + int8 (1), int8 ([3, 127]));
%! assert_same ("a" + gpuArray ([1, 2]), [98, 99]);

%!error <binary operator '\+' not implemented for 'matrix' by 'cell'>
%! gpuArray ([1, 2]) + {1};

## Control flow

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for X = {1, 0, [], [1, 1], [1, 0], 1i, speye(2), ones(70), [ones(70); 0:69]}
%!   taken = false;
%!   if (gpuArray (X{1}))
%!     taken = true;
%!   endif
%!   assert (taken, ! isempty (X{1}) && full (all (X{1}(:))));
%! endfor

%!error <NaN to logical> if (gpuArray (NaN)) endif
%!error <NaN to logical> if (gpuArray (NaN (70))) endif

%!test
%! x = gpuArray (1);
%! while (x < 100 && ! (x == 0 || false))
%!   x *= 3;
%! endwhile
%! switch (x)
%!   case 243
%!   otherwise
%!     error ("x is %g", x);
%! endswitch

%!test
%! for X = {[1, 2, 3; 4, 5, 6], 1:3, 7, reshape(1:8, 2, 2, 2), sparse([1, 0; 0, 2])}
%!   observed = expected = {};
%!   for column = gpuArray (X{1})
%!     assert (isgpuarray (column));
%!     observed{end+1} = column;
%!   endfor
%!   for column = X{1}
%!     expected{end+1} = column;
%!   endfor
%!   cellfun (@assert_same, observed, expected);
%! endfor

## Host code that reads a gpuArray

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for X = {2.5, [1, 2; 3, 4], single(3), true, []}
%!   assert (sprintf ("%g|", gpuArray (X{1})), sprintf ("%g|", X{1}));
%! endfor
%! assert (sprintf ("%d %s %.1f", gpuArray (1), "and", gpuArray (2)), "1 and 2.0");
%! assert (num2str (gpuArray (pi), 4), "3.142");
%! [~, count] = downloaded_by (@() sprintf ("%g", gpuArray (1:100)));
%! assert (count <= 1);

%!test # a device scalar stored in a host array of each type
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for host = {0, [], 1:3, single([1, 2]), [true, true], [1i, 2], int8([1, 2]), ...
%!             speye(2), sparse([true, true]), eye(2)}
%!   for value = {5, 2i, false, single(3)}
%!     if (issparse (host{1}) && isa (value{1}, "single")
%!         || isinteger (host{1}) && iscomplex (value{1}))
%!       continue;
%!     endif
%!     observed = expected = host{1};
%!     observed(2) = gpuArray (value{1});
%!     expected(2) = value{1};
%!     assert (! isgpuarray (observed));
%!     assert_same (observed, expected);
%!   endfor
%! endfor

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! H = zeros (2);
%! H(:, 2) = gpuArray ([1; 2i]);
%! assert (H, [0, 1; 0, 2i]);
%! assert (H(gpuArray ([4, 3])), [2i, 1]);
%! assert (H(gpuArray (H != 0)), [1; 2i]);
%! assert ({"a", "b"}{gpuArray (2)}, "b");
%! fresh(3) = gpuArray (single (1));
%! assert (isgpuarray (fresh));
%! assert_same (fresh, single ([0, 0, 1]));

## Containers and subscripts

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = gpuArray ([1, 2; 3, 4]);
%! c = {G, G};
%! s = struct ("field", G);
%! c{1}(1) = 10;
%! s.field(end, :) = [];
%! assert_same (c{1}, [10, 2; 3, 4]);
%! assert_same (c{2}, [1, 2; 3, 4]);
%! assert_same (s.field, [1, 2]);
%! assert_same (G(:, end)(end), 4);
%! assert_same (G(), [1, 2; 3, 4]);
%! assert_same (cellfun (@(x) x(1), c), [10, 1]);
%! assert (class ([c, G]), "cell");

%!test # a failed assignment leaves the array as it was
%! G = gpuArray ([1, 2, 3]) + 1;
%! fail ("G([1, 2]) = [1, 2, 3]", "nonconformant|mismatch|must have the same");
%! fail ("G(0) = 1", "index \\(0\\)|subscripts must be");
%! assert_same (G, [2, 3, 4]);

%!error <gpuArray cannot be indexed with \{> gpuArray (1){1}
%!error <gpuArray cannot be indexed with \.> G = gpuArray (1); G.field = 1;
%!error <G\(3\): out of bound 2> G = gpuArray ([1, 2]); G(3)

%!test
%! G = gpuArray (ones (10, 20, "single"));
%! info = whos ("G");
%! assert ({info.class, info.size, info.bytes}, {"gpuArray", [10, 20], 800});

## Display

%!test
%! G = gpuArray ([1, 2; 3, 4]);
%! assert (evalc ("G"), "G = gpuArray (2x2 double)\n\n   1   2\n   3   4\n\n");
%! assert (disp (G), disp ([1, 2; 3, 4]));
%! x = gpuArray (5);
%! assert (evalc ("x"), "x = 5\n");

%!test
%! for [X, name] = sample_arrays ()
%!   assert (strtrim (disp (gpuArray (X))), strtrim (disp (X)));
%! endfor

%!test
%! large = {ones(30, 40, "single"), "gpuArray (30x40 single)"
%!          1i * speye(200), "gpuArray (200x200 complex double, sparse, nnz = 200)"
%!          eye(100), "gpuArray (100x100 double, diagonal)"};
%! for sample = large'
%!   G = gpuArray (sample{1});
%!   assert (evalc ("G"), ["G = ", sample{2}, "\n"]);
%!   assert (downloaded_by (@() numel (disp ({G}))), 0);
%! endfor

## The fallback warning

%!testif ; canUseGPU ()
%! output = run_child ({"G = gpuArray ([2, 1; 1, 2]);"
%!                      "x = schur (G); x = schur (G); x = hess (G); x = hess (G);"});
%! assert (regexp (output, '(?<=warning: )\w+(?=: not done on the GPU)', "match"),
%!         {"schur", "hess"});

%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! G = gpuArray ([2, 1; 1, 2]);
%! H = zeros (2);
%! for code = {"schur (G)", "schur (G)", "erfi (G)", "H(G)", "G(1) = 'a'", ...
%!             "G + 'a'", "builtin ('det', G)"}
%!   fail (code{1}, "not done on the GPU");
%! endfor
%! assert_same (G, [2, 1; 1, 2]);
%! assert_same (erfi (gpuArray (1)), erfi (1));
%! fail ("inv (gpuArray ([1, 2]))", "must be a square matrix");

%!test # on the CPU nothing falls back, and nothing is copied on the way
%! run_child ({"warning ('error', 'gpulinalg:host-fallback');"
%!             "G = gpuArray ([2, 1; 1, 2]);"
%!             "__gpulinalg__ ('plan_fault', 'allocation', 1);"
%!             "G(1) = 3;"
%!             "assert (gather (schur (G + 1)), schur ([4, 2; 2, 3]));"
%!             "assert (__gpulinalg__ ('fault_pending'));"},
%!            "GPULINALG_BACKEND=cpu");

%!test # Octave's own result stores a zero here
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert (nzmax (gpuArray (sparse ([1, -2])) + sparse (2)), 1);

## isequal

%!test
%! samples = struct2cell (sample_arrays ())';
%! samples(cellfun ("isclass", samples, "single")) = [];
%! for X = samples
%!   G = gpuArray (X{1});
%!   assert (cellfun (@(Y) isequal (G, Y), samples),
%!           cellfun (@(Y) isequal (X{1}, Y), samples));
%! endfor
%! G = gpuArray ([1, 0; 0, 1]);
%! assert (isequal (G, speye (2), eye (2), G', int8 (full (eye (2)))), true);
%! assert (isequal (G, G, 2 * G), false);
%! assert (isequal ({G, 1}, {eye(2), 1}), true);
%! assert (isequal (G, {1}), false);

%!test # MATLAB's spellings
%! warning ("error", "gpulinalg:host-fallback", "local");
%! G = gpuArray (single (2));
%! assert_same (cast ([1, 2], class (G)), [1, 2], 0, "gpuArray");
%! assert_same (zeros (G, 1), [0; 0], 0, "gpuArray");
%! parallel.gpu.rng (5);
%! state = parallel.gpu.rng ();
%! assert (state.Seed, 5);
%! d = gpuDevice ();
%! assert (d.FreeMemory, d.AvailableMemory);
%! assert (d.MultiprocessorCount >= 1 && d.MaxThreadsPerBlock >= d.MaxThreadBlockSize(1));
%! assert ([d.ToolkitVersion, d.DriverVersion] > 4 & [d.ToolkitVersion, d.DriverVersion] < 99,
%!         repmat (canUseGPU (), 1, 2));
%! assert (gpuDevice ([]), []);
%! assert (! existsOnGPU (G));

%!test # least squares on rectangular pages
%! warning ("off", "gpulinalg:host-fallback", "local");
%! A = cat (3, [1, 2; 3, 4; 5, 7], [1, 0; 0, 1; 1, 1]);
%! expected = cat (3, A(:, :, 1) \ [1; 2; 4], A(:, :, 2) \ [1; 2; 4]);
%! assert_same (pagemldivide (gpuArray (A), [1; 2; 4]), expected, 1e-13, "gpuArray");
%! assert (pagemrdivide ([1, 2, 4], pagetranspose (A)), pagetranspose (expected), 1e-13);
