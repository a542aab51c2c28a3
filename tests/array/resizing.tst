## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Assignments that grow an array, and deletion.

%!function x = assigned (x, value, varargin)
%!  if (isgpuarray (value))
%!    x = gpuArray (x);
%!  endif
%!  x(varargin{:}) = value;
%!endfunction

%!function x = deleted (x, varargin)
%!  x(varargin{:}) = [];
%!endfunction

%!shared arrays
%! [matrices, vectors, pages] = array_samples ();
%! arrays = [matrices([1:3, 5:7]), vectors(1:4), pages, {7}];

%!testif ; canUseGPU ()
%! growing = cellfun (@(s) @(x) assigned (x, 1, s{:}),
%!                    {{30}, {[31, 2, 31]}, {":", 14}, {14, ":"}, {13:14, [15, 1]}, {1, 1, 13}, {":", ":", ":", 3}, ...
%!                     {[false(1, 29), true]}}, "UniformOutput", false);
%! assert_on_device (growing, [arrays, {zeros(0, 3), zeros(3, 0), zeros(0, 1)}], "resiz|out of bound");

%!testif ; canUseGPU ()
%! from_nothing = cellfun (@(s) @(x) assigned ([], x, s{:}),
%!                         {{":", 2}, {2, ":"}, {":", ":"}, {":", ":", 2}, {2, ":", ":"}, {":", 1:3}, {1:3}},
%!                         "UniformOutput", false);
%! assert_on_device (from_nothing, {1:3, [1; 2i; 3], magic(3)(1:2,:), 7, single(1:3)}, "nonconformant|mismatch|resize");

## Appending moves nothing to the host, and copies the array only now and then.
%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! y = gpuArray ((1:300)');
%! [X, R, v] = deal (y, y', y(1));
%! before = __gpulinalg__ ("traffic");
%! moves = 0;
%! for k = 2:100
%!   held = __gpulinalg__ ("live_bytes");
%!   X(:,end+1) = y;
%!   R(end+1,:) = y;
%!   moves += (__gpulinalg__ ("live_bytes") != held);
%!   v(end+1) = y(k);
%!   if (k == 50)
%!     half = X;
%!   endif
%! endfor
%! assert (__gpulinalg__ ("traffic"), before);
%! assert (moves < 25);
%! assert (sizeof (X), 8 * 300 * 100);
%! assert (gather ({X, R, v, half}{1}), repmat ((1:300)', 1, 100));
%! assert ({gather(R), gather(v), gather(half)}, {repmat(1:300, 100, 1), 1:100, repmat((1:300)', 1, 50)});

## The spare capacity belongs to one array, and holds no old values.
%!testif ; canUseGPU ()
%! a = gpuArray (1:8);
%! a(9) = 9;
%! [b, c] = deal (a, reshape (a, 3, 3));
%! a(11) = 1;
%! b(10) = 2;
%! c(:,4) = 3;
%! assert ({gather(a), gather(b), gather(c)}, {[1:9, 0, 1], [1:9, 2], reshape([1:9, 3, 3, 3], 3, 4)});
%! a(end+1:2*end) = a;
%! assert (gather (a), [1:9, 0, 1, 1:9, 0, 1]);
%! fail ("a(2^50) = 1", "out of GPU memory");
%! fail ("c(2^40, 2^40) = 1", "overflows");
%! assert ([size(a), size(c)], [1, 22, 3, 4]);

%!testif ; canUseGPU ()
%! deleting = cellfun (@(s) @(x) deleted (x, s{:}),
%!                     {{1}, {2:3}, {[3, 1, 1]}, {[1, 1]}, {":"}, {[]}, {true(1, 3)}, {[false, true]}, {99}, ...
%!                      {":", 1}, {1, ":"}, {":", [1, 1]}, {":", ":"}, {":", []}, {":", ":", 2}, {[false, true], ":"}, ...
%!                      {1, 2}}, "UniformOutput", false);
%! assert_on_device (deleting(1:end-1), [arrays, {diag(1:3)}], "out of (bound|range)|invalid dimension");
%! assert_on_device ({@(x) deleted (x, x > 2), @(x) deleted (x, ":", any (x < 0, 1)(:,:,1)), @(x) deleted (x, x == x)},
%!                   arrays([1, 2, 5, 7, 8, 11]));
%! assert_on_device (deleting([1, end]), arrays(1), "null assignment");

%!test # Octave puts no sparse matrix into a single one
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = gpuArray (single ([1, 2i]));
%! fail ("G(2,:) = gpuArray (sparse ([1, 2]))", "no conversion|undefined");
%! assert_same (G, single ([1, 2i]));

%!test # a sparse number makes a logical scalar double, where a full one would not
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for y = {sparse(0), sparse(1), sparse(true)}
%!   [x, G] = deal (true, gpuArray (true));
%!   x(end+1) = y{1};
%!   G(end+1) = y{1};
%!   assert_same (G, x);
%! endfor
