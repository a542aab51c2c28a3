## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Brackets and ranges, which Octave hands to the methods of an object.

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! forms = {@(x) full ([x]), @(x) [x, x; x, x], @(x) [1, 2; x], @(x) [x; 1, 2], ...
%!          @(x) [[5; 6], x, [7; 8]], @(x) [1, 2, 3; [4; 5], x; 6, 7, 8], ...
%!          @(x) [[], 1 * x, zeros(1, 0)], @(x) [true, false; x], @(x) [x; 1i, 2], ...
%!          @(x) [speye(2), x], @(x) [x, speye(2)], @(x) [x(1, :); x(2), x(4)]};
%! for X = {[1, 2; 3, 4], [1i, 0; 0, 1], [true, false; true, true], 2 * speye(2), ...
%!          diag([1, 2])}
%!   for f = forms
%!     observed = f{1} (gpuArray (X{1}));
%!     assert (isgpuarray (observed));
%!     assert_same (observed, f{1} (X{1}));
%!   endfor
%! endfor
%! X = reshape (1:8, 2, 2, 2);
%! assert_same ([gpuArray(X), X; X, X], [X, X; X, X]);
%! assert_same ([gpuArray(1), single(2)], single ([1, 2]));
%! assert_same ([gpuArray(zeros (0, 2)), zeros(0, 3)], zeros (0, 5));
%! assert_same ([gpuArray([1, 2]); sparse(0, 2)], sparse ([1, 2]));
%! assert ([int8(1), gpuArray(2.5)], int8 ([1, 3]));
%! assert (["a", gpuArray(98)], "ab");

## Octave rewords the error of a bracket, so a warning gives the cause.
%!function assert_refused (code, cause, f)
%!  G = gpuArray ([1, 2]);
%!  lastwarn ("");
%!  evalc ("fail (code, 'gpuArray/(horz|vert)cat method failed')");
%!  [message, identifier] = lastwarn ();
%!  assert ({message, identifier}, {cause, "gpulinalg:brackets"});
%!endfunction

%!test assert_refused ("x = {[G, [3; 4]; 5]};", "horizontal dimensions mismatch (1x2 vs 2x1)");

%!test # wherever the brackets stand, their error is raised
%! for code = {"[G; 3];", "[G; 3] || 1", "[G; 3](1)", "[[G; 3], 1]", "s.a = [G; 3];", ...
%!             "for i = [G; 3], end", "(@() [G; 3]) ()", "1:[G; 3]", "-[G; 3]", ...
%!             "cellfun (@(k) [G; k], {3}, 'UniformOutput', false);", ...
%!             "arrayfun (@(k) [G; k], 3, 'UniformOutput', false);"}
%!   assert_refused (code{1}, "vertical dimensions mismatch (1x2 vs 1x1)");
%! endfor

%!test # an empty sparse element beside one of a class that cannot be sparse
%! warning ("error", "gpulinalg:host-fallback", "local");
%! S = sparse (0, 8);
%! F = zeros (0, 3, "single");
%! assert_same ([gpuArray(S), F], [S, F]);
%! assert_same ([S'; gpuArray(F')], [S'; F']);
%! assert_same ([gpuArray(single (1:8)); S], [single(1:8); S]);
%! warning ("off", "gpulinalg:host-fallback");
%! assert_same ([int8(F), gpuArray(S)], [int8(F), S]);

%!test # empty elements, on the device
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for f = {@(G) [zeros(1, 0); G([1, 2, 3])], @(G) [G([]); zeros(1, 0); 5], ...
%!          @(G) [zeros(0, 1), G([1; 2]), zeros(1, 0)], @(G) [single([]), G(1)], ...
%!          @(G) [G(single ([])), 1], @(G) [zeros(1, 1, 2), G(ones (1, 1, 2))], ...
%!          @(G) [1, 2; zeros(1, 0); G([3, 4])], @(G) [G(zeros (1, 0)); zeros(0, 1)]}
%!   observed = f{1} (@gpuArray);
%!   assert (isgpuarray (observed));
%!   assert_same (observed, f{1} (@(x) x));
%! endfor
%!testif ; canUseGPU ()
%! parts = {[], zeros(1, 0), zeros(0, 1), zeros(0, 2), zeros(2, 0), 1, [1, 2], [1; 2], zeros(1, 0, 2)};
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for f = {@(a, b) [a, b], @(a, b) [a; b], @(a, b) [a, b, a], @(a, b) [b; a; a]}
%!   for a = parts
%!     for b = parts
%!       try
%!         expected = f{1} (a{1}, b{1});
%!       catch failure
%!         assert_refused ("f ()", failure.message, @() f{1} (gpuArray (a{1}), b{1}));
%!         continue;
%!       end_try_catch
%!       assert_same (f{1} (gpuArray (a{1}), b{1}), expected);
%!       assert_same (f{1} (a{1}, gpuArray (b{1})), expected);
%!     endfor
%!   endfor
%! endfor

%!test # beside a cell array a gpuArray becomes a cell
%! G = gpuArray ([1, 2]);
%! c = [{1}, G, gpuArray([]), 2];
%! assert (cellfun (@class, c, "UniformOutput", false), {"double", "gpuArray", "double"});
%! assert (isgpuarray ([G; {}]{1}));

%!test # a range with a device scalar in it is a host range
%! warning ("error", "gpulinalg:host-fallback", "local");
%! x = [3, 9, 4];
%! [~, k] = max (gpuArray (x));
%! assert ({1:k, k:-1:0, 0:k:5, x(1:k), x(k:end), colon(k, 3)}, {1:2, 2:-1:0, 0:2:5, [3, 9], [9, 4], 2:3});
%! assert (! isgpuarray (1:k) && strcmp (class (1:single (k)), "single"));
%! assert_same (gpuArray (x)(1:k), [3, 9]);
%! assert_same (circshift (1:3, gpuArray (1)), [3, 1, 2]);
%! total = 0;
%! for i = 1:k
%!   total += i;
%! endfor
%! assert (total, 3);

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! A = [0, 1; -1, 0];
%! [~, x] = ode45 (@(t, x) gpuArray (A) * x, 0:0.25:0.5, [1; 0]);
%! assert_same (x, nthargout (2, @ode45, @(t, x) A * x, 0:0.25:0.5, [1; 0]), 1e-12);
