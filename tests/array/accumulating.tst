## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## accumarray with every mix of classes of values, fill value and function.

## The reference is Octave's general algorithm, which lacks the faults of its @max and @min.
%!function A = by_groups (subs, values, sz, f, fill)
%!  used = accumarray (subs, 1, sz) > 0;
%!  A = accumarray (subs, values + 0, sz, @(x) f (x));
%!  A(! used) = [fill, 0](1);
%!endfunction

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for values = {[true; true; false; true], true, [3; -1; 2; 5], single([3; 1; 2; 5]), -[3; 1; 2; 5], [3; NaN; 2; 5]}
%!   for fill = {[], 0, 1, 5, -0.5, NaN, Inf, single(2), true, false, 2i}
%!     for f = {@sum, @max, @min}
%!       expected = by_groups ([1; 4; 4; 1], values{1}, [], f{1}, fill{1});
%!       assert_same (accumarray ([1; 4; 4; 1], gpuArray (values{1}), [], f{1}, fill{1}), expected);
%!       assert_same (accumarray (gpuArray ([1; 4; 4; 1]), values{1}, [], f{1}, fill{1}), expected);
%!     endfor
%!   endfor
%! endfor

%!test # two subscripts, a size, and a fill value on the device
%! warning ("error", "gpulinalg:host-fallback", "local");
%! subs = [1, 2; 3, 1; 1, 2];
%! for values = {[true; true; false], [-1; 2; 4]}
%!   for f = {@sum, @max, @min}
%!     for given = {gpuArray(subs), {gpuArray(subs(:,1)), gpuArray(subs(:,2))}}
%!       assert_same (accumarray (given{1}, gpuArray (values{1}), [4, 2], f{1}, gpuArray (7)),
%!                    by_groups (subs, values{1}, [4, 2], f{1}, 7));
%!     endfor
%!   endfor
%! endfor

%!test # complex values go by modulus, and NaN counts only where it is alone
%! warning ("error", "gpulinalg:host-fallback", "local");
%! subs = [1; 1; 3; 3; 3; 4];
%! for values = {[-5; 2; 3i; NaN; 1i; NaN], single([-5; 2; 3i; NaN; 1i; NaN])}
%!   G = gpuArray (values{1});
%!   assert_same (accumarray (subs, G, [], @max, 7), cast ([-5; 7; 3i; NaN], class (values{1})));
%!   assert_same (accumarray (subs, G, [], @min), cast ([2; 0; 1i; NaN], class (values{1})));
%! endfor
%! assert_same (accumarray ([1; 1; 1], gpuArray ([1; 1i; -1i]), [], @max), 1i);

%!test # what a GPU leaves to the host
%! warning ("off", "gpulinalg:host-fallback", "local");
%! subs = [1; 3; 3];
%! for call = {{[true; true; false], [], @all, 5}, {[true; true; false], [], @min, int8(5)}, ...
%!             {[1.5; 2; 3], [], @sum, int8(5)}, {single([1; 2; 4]), [], @mean, NaN}, ...
%!             {int8([1; 2; 4]), [], @sum, 5}, {[true; true; false], [], @max, 0, true}}
%!   expected = accumarray (subs, call{1}{:});
%!   assert_same (accumarray (gpuArray (subs), call{1}{:}), expected);
%!   if (! isinteger (call{1}{1}))
%!     assert_same (accumarray (subs, gpuArray (call{1}{1}), call{1}{2:end}), expected);
%!   endif
%! endfor
%! assert_same (accumarray (subs, gpuArray ([1.5; 2; 3]), [], @min, int8 (5)), [1.5; 5; 2]);
