## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Fused statements: one kernel, and nothing else changes.

%!shared A, B, a, b
%! rand ("state", 1);
%! [A, B] = deal (rand (37, 41), rand (37, 41));
%! [a, b] = deal (gpuArray (A), gpuArray (B));

## Whether the code makes exactly that many launches.
%!function assert_launches (count, code)
%!  for n = [count, count + 1]
%!    __gpulinalg__ ("plan_fault", "launch", n);
%!    try, evalin ("caller", code); end_try_catch
%!    is_unmet = __gpulinalg__ ("fault_pending");
%!    __gpulinalg__ ("plan_fault", "none", 0);
%!    assert (is_unmet == (n > count), "not %d launches in %s", count, code);
%!  endfor
%!endfunction

%!function bytes = live ()
%!  bytes = __gpulinalg__ ("live_bytes");
%!endfunction

%!testif ; canUseGPU ()
%! random_statements (1:500);

%!testif ; canUseGPU () # a statement is one launch, and has Octave's value
%! x = a(:,1);
%! for text = {"exp (-0.5 * (a - b) .^ 2) .* a + 2", "sqrt (a .^ 2 + b .^ 2) + log (a - b + 1)", ...
%!             "(1 + 3 * abs (x - x')) .* exp (-3 * abs (x - x'))", "sum ((a - b) .^ 2 .* b)", ...
%!             "a(1:end-2,2:end-1) + a(3:end,2:end-1) - 4 * b(2:end-1,end-1:-1:2)", ...
%!             "merge (a > b & b > 0.2, sin (a), -b)", "single (a + b) .* (a > b) / 3", ...
%!             "sqrt ((a + 1i * b) .^ 2)", "(a - b)' + b'", "norm (2 * x - 1)", ...
%!             "max (a - b, 0) .* atan2 (a, b)", "any (a > b, 2)", "uint8 (255 * a) + 1"}
%!   assert_launches (1, ["y = " text{1} ";"]);
%!   f = str2func (["@(a, b, x) " text{1}]);
%!   assert_same (f (a, b, x), f (A, B, A(:,1)), [1e-14, 1e-6]);
%! endfor

%!test # more steps, arrays, slots and dimensions than a program has
%! long = ["a" repmat(" .* b + 0.25", 1, 45)];
%! deep = "(a - b)";
%! for level = 1:5
%!   deep = ["(" deep " .* " deep " - 0.5)"];
%! endfor
%! for text = {long, deep}
%!   f = str2func (["@(a, b) " text{1}]);
%!   assert_same (f (a, b), f (A, B));
%! endfor
%! [X, Y] = deal (rand (repmat ([2, 1, 1], 1, 9)), rand (repmat ([1, 1, 1, 1, 2], 1, 6)));
%! f = @(x, y) x .* y + x - y .* y + x;
%! assert_same (f (gpuArray (X), gpuArray (Y)), f (X, Y));
%! assert_same (sum (gpuArray (X) - Y, 10), sum (X - Y, 10));

%!test # a result turns complex, or real, wherever its steps would
%! assert_same (2 * sqrt (a - b) + 1, 2 * sqrt (A - B) + 1, 1e-15);
%! assert (! isreal (sqrt (a - b)) && isreal (sqrt (a + b)) && isreal ((a + 1i) - 1i));
%! assert_same (sum (log (a - b) + 1), sum (log (A - B) + 1), 1e-14);
%! assert_same ((-a + 1i - 1i) < b, -A < B);
%! assert_same (sqrt (a - b)' + 1, sqrt (A - B)' + 1, 1e-15);

%!test # errors come at their own line
%! for code = {"! (a ./ (a - a) - Inf)", "mod (sqrt (a - b), 2)", "(a + b) + (a' + 1)", "a(2:99,1) + 1"}
%!   fail (["c = {(" code{1} ")}"], "NaN|complex|nonconformant|out of bound");
%! endfor

%!test # a pending value keeps its operands' old values, in a cell, a struct or a handle
%! for change = {"x(1,1) = 9;", "x(:) = 0;", "x += 1;", "x(:,1) = [];", "clear x", "x(end+1,1) = 1;"}
%!   x = a + 0;
%!   held = {x + b, x(1:2,1:2), struct("y", {x .* x}), @(t) t + x};
%!   eval (change{1});
%!   assert_same (held{1}, A + B);
%!   assert_same (held{2}, A(1:2,1:2));
%!   assert_same (held{3}.y, A .* A);
%!   assert_same (held{4} (1), 1 + A);
%! endfor

%!test # a write to a pending value, and to an array from its own blocks
%! c = {a + b};
%! d = c;
%! d{1}(1) = 7;
%! assert_same (c{1}, A + B);
%! assert_same (d{1}(1:2), [7, A(2) + B(2)]);
%! [u, U] = deal (a + 0, A);
%! u(2:end,:) = u(1:end-1,:) + u(2:end,:);
%! U(2:end,:) = U(1:end-1,:) + U(2:end,:);
%! assert_same (u, U);

%!test # save
%! c = {a + b, struct("y", sqrt (a - b))};
%! file = tempname ();
%! unwind_protect
%!   save ("-binary", file, "c");
%!   loaded = load (file).c;
%! unwind_protect_cleanup
%!   delete (file);
%! end_unwind_protect
%! assert_same (loaded{1}, A + B);
%! assert_same (loaded{2}.y, sqrt (A - B), 1e-15);

%!testif ; canUseGPU () # a reset takes pending values with their operands
%! run_child ({"a = gpuArray (1:3); c = {a + 1, sqrt(a)}; reset (gpuDevice ());"
%!             "wait (gpuDevice ());"
%!             "assert (! existsOnGPU (c{1}) && isequal (size (c{2}), [1, 3]));"
%!             "fail ('c{1} + 1', 'is gone'); fail ('gather (c{2})', 'is gone');"});

%!testif ; canUseGPU () # running out of memory loses nothing
%! x = a + 0;
%! for code = {"x = x + b;", "x += b;", "x(1) = sum (c{1}(:));", "wait (gpuDevice ());"}
%!   c = {x .* b};
%!   __gpulinalg__ ("plan_fault", "allocation", 1);
%!   fail (code{1}, "out of GPU memory");
%!   assert_same (x, A);
%!   assert_same (c{1}, A .* B);
%! endfor

%!testif ; canUseGPU () # loops build no chain, and hold no old arrays
%! for code = {"x = x + 1;", "x += 1;", "x++; clear ans", "c = {x + 1}; x = c{1}; clear c"}
%!   x = a + 0;
%!   before = live ();
%!   for k = 1:50
%!     eval (code{1});
%!     assert (live (), before);
%!   endfor
%!   assert_same (x, A + 50, 1e-15);
%! endfor
%! corners = {};
%! for k = 1:100
%!   x = x + 1;
%!   corners = [corners, {x(1:2)}];
%! endfor
%! assert (live () < before + 6 * sizeof (A));
%! assert_same (corners{3}, A(1:2) + 53, 1e-15);

%!testif ; canUseGPU () # a value that is used twice is computed once, and wait computes all
%! assert_launches (3, "c = {exp(a) + b}; y = c{1} + 1; z = c{1} * 2;");
%! assert_launches (2, "c = {exp(a) + b}; y = c{1} .* c{1};");
%! c = {a + b};
%! wait (gpuDevice ());
%! __gpulinalg__ ("plan_fault", "launch", 1);
%! assert_same (c{1}, A + B);
%! assert (__gpulinalg__ ("fault_pending"));
%! __gpulinalg__ ("plan_fault", "none", 0);

%!testif ; canUseGPU () # no temporaries take memory
%! before = live ();
%! __gpulinalg__ ("peak_bytes");
%! y = a + 0.1 / 6 * (b + 2 * a + 2 * b + exp (a));
%! assert (__gpulinalg__ ("peak_bytes") - before < 1.1 * sizeof (A));
