## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## arrayfun on gpuArrays gives what Octave's loop gives.

%!shared x, y
%! rand ("state", 1);
%! x = [linspace(-2, 2, 9)'; 0.3; -0.7];
%! y = [0.5, -1, 3];

%!function [F, c] = utility (next, a, z, r, sigma)
%!  F = -Inf;
%!  c = (1 + r) * a + z - next;
%!  if (c > 0)
%!    if (sigma == 1)
%!      F = log (c);
%!    else
%!      F = (c^(1 - sigma) - 1) / (1 - sigma);
%!    endif
%!  endif
%!endfunction

%!function s = dozen (varargin)
%!  s = 0;
%!  for k = 1:12
%!    if (varargin{k} > 0.5)
%!      s = 2 * s + varargin{k+8};
%!    endif
%!  endfor
%!endfunction

%!function y = piecewise (x)
%!  switch (floor (x))
%!    case 0
%!      y = 1;
%!    case {1, -1}
%!      y = x * 2;
%!    otherwise
%!      y = -x;
%!  endswitch
%!endfunction

%!test # arithmetic, functions, expansion and captured scalars
%! [a, G, s.rate] = deal (2, gpuArray (3), 0.5);
%! for f = {@(x, y) x * y - a / (1 + x^2), @(x, y) exp (-x') * sind (y) + max (x, y) \ 1, @plus, ...
%!          @(x, y) x > 0 && y < 1 || x == -2, @(x, y) 7, @(x, y) x(1) + y(:), @(x, y) y, @(x, y) single (x) * pi, ...
%!          @(x, y) uint8 (100 * x) + 1, @(x, y) merge (x > y, x, s.rate), @(x, y) piecewise (x * y), ...
%!          @(x, y) deg2rad (x) + sec (y) + nthroot (x, 3), "atan2"}
%!   assert_as_loop ("", 1, f{1}, x, y);
%! endfor
%! assert_same (arrayfun (@(x) max (G, x) * G, gpuArray (y), "UniformOutput", true), [9, 9, 9]);
%! assert_as_loop ("", 1, @(x) x + 1, 5);
%! assert_as_loop ("", 1, @(x, m) m * x, eye (2), [true, false]);

%!test # grids on their own dimensions, scalars, two outputs, and an anonymous wrapper
%! for sigma = [1, 2.5]
%!   assert_as_loop ("", 2, @(varargin) utility (varargin{:}), x, x', cat (3, 0.1, 1), 0.03, sigma);
%! endfor

%!test # twenty arguments, and a dozen branches one after the other
%! assert_as_loop ("", 1, @dozen, num2cell (rand (10, 6, 20), [1, 2]){:});

%!test
%! random_functions (1:ceil (60 * test_share ()));

%!function y = root_or_error (x, limit)
%!  assert (x > -limit, "too small");
%!  if (x > limit)
%!    error ("mine:large", "%g is too large", x);
%!  elseif (x >= 0)
%!    y = sqrt (x) + x^1.5;
%!  else
%!    y = 0;
%!  endif
%!endfunction

%!test # a branch that an entry does not take has no effect on it
%! assert_as_loop ("", 1, @root_or_error, x, 5);
%! assert_as_loop ("", 1, @(x) isnan (x) || x && x > 1, [x; NaN]);
%!error <^2 is too large> y = arrayfun (@root_or_error, gpuArray (x(2:end)), 1.7);
%!error <NaN to logical> y = arrayfun (@(x) x && true, gpuArray ([1, NaN]));
%!error <same size|dimensions mismatch> y = arrayfun (@plus, gpuArray (1:2), 1:3);

%!test # each entry is real or complex by itself
%! assert_as_loop ("", 1, @(x) sqrt (x), x);
%! assert_as_loop ("", 1, @(x) isreal (sqrt (x)) + 2 * iscomplex (log (x + 1)), x);
%! assert_as_loop ("", 1, @(x) max (sqrt (x) - 1, -0.6) + (sqrt (x) - 3 < -2), x);
%! assert_as_loop ("", 1, @(z) (z < -0.5) + z * Inf, [-1, 2, -3] + [0, 1i, 0] * 0);
%! assert_as_loop ("", 1, @(z) (z < 0.5) + z', [-1, 2i, -3]);

%!test # questions asked of the arguments
%! ask = @(x) (isscalar (x) + 2 * numel (x) + 4 * isa (x, "double") + 8 * isa (x, "float")
%!             + 16 * strcmp (class (x), "single") + 32 * isnumeric (x) + 64 * islogical (x)
%!             + 128 * isinteger (x) + 256 * size (x, 1) + 512 * isempty (x) + 1024 * isreal (x));
%! for X = {x, single(x), int8(x), x > 0}
%!   assert_as_loop ("", 1, ask, X{1});
%! endfor

%!function y = table_or_zero (k, table)
%!  y = 0;
%!  if (k >= 1 && k <= numel (table))
%!    y = table(k);
%!  endif
%!endfunction

%!test # entries of captured arrays
%! [A, s.grid] = deal (magic (4), [10; 20; 30]);
%! assert_as_loop ("", 1, @(i, j) A(i, j) + A(2) + s.grid(j) + A(i, end) * sum (s.grid), (1:4)', [3, 1]);
%! assert_as_loop ("", 1, @(k) table_or_zero (k, A), -2:20);
%! G = gpuArray (A);
%! assert_same (arrayfun (@(k) G(k), gpuArray (uint8 ([2; 16]))), A([2; 16]));
%!error <out of bound>
%! A = magic (2);
%! y = arrayfun (@(k) A(k), gpuArray (1:5));

%!function y = counted (x)
%!  persistent calls = 0;
%!  y = x + mod (calls++, 11);
%!endfunction
%!function y = with_global (x)
%!  global __total__;
%!  y = __total__ = mod (sum (__total__) + 1, 11) + 0 * x;
%!endfunction
%!function n = steps (x)
%!  n = 0;
%!  while (abs (x) > 0.2)
%!    x /= 2;
%!    n += 1;
%!  endwhile
%!endfunction
%!function y = guarded (x)
%!  try
%!    y = [x, 1](1);
%!  catch
%!    y = 0;
%!  end_try_catch
%!endfunction
%!function rand = shadowing (x)
%!  rand = x + rand ();
%!endfunction

%!test # any other function gets the loop on the host, and runs only there
%! noise = {@() rand ()};
%! assert_as_loop ("calls rand", 1, @(x) x + rand (), x);
%! assert_as_loop ("calls rand", 1, @(x) x + noise{1} (), x);
%! assert_as_loop ("calls rand", 1, @(x) x + (@() rand) (), x);
%! assert_as_loop ("calls rand", 1, @shadowing, x);
%! assert_as_loop ("calls (rand|feval)", 1, @(x) x + feval ("rand"), x);
%! assert_as_loop ("persistent", 1, @counted, x);
%! assert_as_loop ("global", 1, @(x) with_global (x), x);
%! clear -global __total__;
%! assert_as_loop ("until its data", 1, @steps, x);
%! assert_as_loop ("catches", 1, @guarded, x);
%! assert_as_loop ("all entries at once", 1, @(x, y) sum ([x, y]), x, y);
%! assert_as_loop ("all entries at once", 1, @(n) sum (1:n), 1:4);
%! assert_as_loop ("different classes", 1, @(x) merge (x > 0, x, single (x)), x);
%! map = containers.Map (1:2, 3:4);
%! assert_as_loop ("holds a containers.Map", 1, @(k) map(k), [2, 1]);

%!function x = tent (x)
%!  for k = 1:20
%!    if (x > 0.5)
%!      x = 1 - x;
%!    endif
%!    x *= 2;
%!  endfor
%!endfunction

%!test
%! assert_as_loop ("too many ways", 1, @tent, rand (20000, 1));

%!test # so do options and a call with no outputs, which also expand
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = gpuArray ([1; 2]);
%! assert (arrayfun (@(a, b) [a, b], G, [3, 4], "UniformOutput", false), {[1, 3], [1, 4]; [2, 3], [2, 4]});
%! assert_same (arrayfun (@(a) error ("no"), G, "ErrorHandler", @(~, a) -a), [-1; -2]);
%! assert (evalc ("arrayfun (@(a, b) printf ('%d', a * b), G, [3, 4])"), "3648");
%! assert_same (arrayfun (@(a, s) a + s.f, G, struct ("f", {5, 6})), [6, 7; 7, 8]);
%! assert (size (arrayfun (@plus, gpuArray (zeros (0, 1)), 1:3)), [0, 3]);
