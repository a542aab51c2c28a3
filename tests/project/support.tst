## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The tests' own assertions fail when they should.

## Rows of a wrong answer, Octave's, and the complaint.  No tolerance excuses these.
%!function table = wrong_answers ()
%!  x = [0, 3, 0, 1, 2];
%!  [~, order] = sort (x);
%!  many = find (ones (1, 1e4));
%!  P = eye (3)([2, 3, 1],:);
%!  table = {find(x) + 1000, find(x), "entry 1 is 1002, expected 2"
%!           order([2, 1, 3:5]), order, "entry 1 is 3, expected 1"
%!           [1:9999, 9999], many, "entry 10000 is 9999"
%!           [1, 2, 4], 1:3, "entry 3 is 4, expected 3"
%!           2:4, [1, 2, 3], "entry 1 is 2, expected 1"
%!           single(x), x, "observed a float matrix, expected a matrix"
%!           x, single(x), "expected a float matrix"
%!           single(1:3), 1:3, "observed a float matrix"
%!           double(x > 0), x > 0, "expected a bool matrix"
%!           x > 0, double(x > 0), "observed a bool matrix"
%!           x > 1, x > 0, "entry 4 is 0, expected 1"
%!           x + 1e-30i, x, "observed a complex matrix"
%!           x, complex(x), "expected a complex matrix"
%!           x', x, 'observed size \[5 1\], expected \[1 5\]'
%!           [2; 4; 5], find(x), "observed size"
%!           zeros(0, 3), [], "observed size"
%!           ones(2, 2), ones(2, 1, 2), "observed size"
%!           sparse(x), x, "observed a sparse matrix"
%!           x, sparse(x), "expected a sparse matrix"
%!           full(eye (2)), eye(2), "expected a diagonal matrix"
%!           full(P), P, "expected a permutation matrix"
%!           P', P, "entry 2 is 1, expected 0"
%!           diag([1, 3]), diag([1, 2]), "entry 4 is 3"
%!           speye(2), fliplr(speye (2)), "patterns differ|entry 1 is 1, expected 0"
%!           sparse([0, 0; 1, 3]), sparse([0, 0; 1, 2]), "entry 4 is 3"
%!           sparse([NaN, 1]), sparse([0, 1]), "patterns differ|entry 1 is NaN"
%!           [1, NaN], [1, 2], "entry 2 is NaN"
%!           [1, 2], [1, NaN], "expected NaN"
%!           [1, NaN], [1, NA], "expected NA"
%!           [1, -Inf], [1, Inf], "entry 2 is -Inf"
%!           [1, realmax], [1, Inf], "expected Inf"
%!           [2, Inf], [1, Inf], "entry 1 is 2"
%!           complex(Inf, 2), complex(Inf, 1), "entry 1"
%!           complex(1, NaN), complex(NaN, 1), "entry 1"
%!           1i, complex(realmax, realmax), "entry 1"
%!           [1, 1i], [1, -1i], "entry 2"
%!           2e-300, 1e-300, "entry 1"
%!           single(0), single(1e-30), "entry 1"};
%!endfunction

%!function assert_fails (f, complaint)
%!  fail ("f ()", complaint);
%!endfunction

## A function that gives one answer on the host, and another on the device.
%!function y = two_faced (x, wrong, right)
%!  if (isgpuarray (x))
%!    y = wrong;
%!  else
%!    y = right;
%!  endif
%!endfunction

%!function replay_once (f)
%!  call_on_both ();
%!  call_on_both (f, 1);
%!  [~, faults] = call_on_both ();
%!  error (strjoin (faults));
%!endfunction

%!test # assert_same itself
%! for row = wrong_answers ()'
%!   [wrong, right, complaint] = row{:};
%!   for rule = {{}, {1e-3}, {1000, "ulps"}}
%!     assert_same (gpuArray (right), right, rule{1}{:});
%!     assert_fails (@() assert_same (wrong, right, rule{1}{:}), complaint);
%!     assert_fails (@() assert_same (gpuArray (wrong), right, rule{1}{:}), complaint);
%!     assert_fails (@() assert_same ({1, struct("a", {1, gpuArray(wrong)})},
%!                                    {1, struct("a", {1, right})}, rule{1}{:}),
%!                   ['in \{2\}\(2\)\.a, .*(', complaint, ")"]);
%!   endfor
%! endfor

%!test # through each driver
%! for row = wrong_answers ()'
%!   [wrong, right, complaint] = row{:};
%!   f = @(x) two_faced (x, gpuArray (wrong), right);
%!   assert_fails (@() assert_on_device ({f}, {1}, 4), complaint);
%!   assert_fails (@() assert_every_form (f, 1e-3, 1), complaint);
%!   assert_fails (@() replay_once (f), complaint);
%! endfor

## What a gpuArray cannot be
%!error <entry 1> assert_same (intmax ("int64") - 1, intmax ("int64"), 1e-3)
%!error <expected a int8 scalar> assert_same (int16 (1), int8 (1))
%!error <entry 2> assert_same ("ab", 'ac')
%!error <expected a string> assert_same ([97, 98], "ab")
%!error <expected a cell> assert_same (1, {1})
%!error <observed size> assert_same ({1, 2}, {1})
%!error <fields differ> assert_same (struct ("a", 1, "b", 2), struct ("a", 1))
%!error <entry 1> assert_same (@sin, @cos)
%!error <objects differ> assert_same (inline ("x + 1"), inline ("x + 2"))

%!test # a stored zero, which only a file gives reliably
%! file = tempname ();
%! unwind_protect
%!   fid = fopen (file, "w");
%!   fputs (fid, "# name: S\n# type: sparse matrix\n# nnz: 2\n# rows: 1\n# columns: 2\n1 1 0\n1 2 1\n");
%!   fclose (fid);
%!   S = load (file).S;
%! unwind_protect_cleanup
%!   unlink (file);
%! end_unwind_protect
%! assert_same (sparse ([0, 1]), S);
%! fail ("assert_same (S, sparse ([0, 1]), 1e-3)", "stores a zero");

%!test # one small entry counts only entry by entry
%! assert_same ([1, 2e-20], [1, 1e-20], eps);
%! assert_same (sparse ([1, 0]), sparse ([1, 1e-20]), eps);
%! assert_same ([1, 1e-20 * (1 + 2 * eps)], [1, 1e-20], 4, "ulps");
%!error <entry 2> assert_same ([1, 2e-20], [1, 1e-20], 4, "ulps")
%!error <entry 2> assert_same (sparse ([1, 0]), sparse ([1, 1e-20]), 4, "ulps")
%!error <patterns differ> assert_same (sparse ([1, 0]), sparse ([1, 1e-20]))
%!error <entry 2> assert_on_device ({@(x) x .* [1, 1 + isgpuarray(x)]}, {[1, 1e-20]}, 4)

## Tolerances
%!error <entry 1> assert_same (1 + eps, 1)
%!error <entry 1> assert_same (1 + 5 * eps, 1, 4, "ulps")
%!error <entry 1> assert_same (1 + 5 * eps, 1, 4 * eps)
%!error <entry 1> assert_same (5 * eps, 0, 4 * eps, "floor")
%!error <in \{2\}> assert_same ({single(1.0001), 1.0001}, {single(1), 1}, [1e-10, 1e-3])
%!error <checks nothing> assert_same (1, 1, Inf)
%!error <checks nothing> assert_same (1, 1, NaN)
%!error <checks nothing> assert_same (1, 1, 1)
%!error <checks nothing> assert_on_device ({@transpose}, {single([1, 2])}, 1e7)
%!error <checks nothing> assert_every_form (@transpose, 4, [1, 2])
%!error <unknown option> assert_same (1, 1, 0, "ulp")

## Where the values are
%!error <not a gpuArray> assert_same ({gpuArray(1), true}, {1, true}, 0, "gpuArray")
%!error <not a gpuArray> assert_on_device ({@gather}, {1})
%!error <not a gpuArray> assert_every_form (@gather, 0, 1)
%!error <expected value is a gpuArray> assert_same (gpuArray (1), gpuArray (1))

## The drivers' own checks
%!error <Octave says: .*no_such_function> assert_on_device ({@no_such_function}, {1})
%!error <Octave says: .*nonconformant> assert_on_device ({@(x) x * x}, {eye(2), [1, 2]}, "bound")
%!error <every case raised> assert_on_device ({@(x) x * x}, {[1, 2]}, "nonconformant")
%!error <no case raised> assert_on_device ({@transpose}, {[1, 2]}, "nonconformant")
%!error <Octave answered every case|not done on the GPU> assert_on_device ({@rref}, {magic(2)})
%!error <Octave answered every case|not done on the GPU> assert_every_form (@rref, 0, magic (2))

%!test
%! call_on_both ();
%! assert (call_on_both (@(x, ~, y) x + isgpuarray (y), [1, 2], "word", true), [1, 2]);
%! [calls, faults] = call_on_both ();
%! assert ([numel(calls), numel(faults)], [2, 1]);

## Octave's test blocks are counted exactly.
%!test
%! run_test_blocks ({"%!assert (true)\n", "%!testif ; false\n%! error ('skipped');\n"}, "good");
%!error <of 2 tests from bad, 1 passed>
%! run_test_blocks ({"%!assert (true)\n", "%!assert (false)\n"}, "bad");
%!error <of 2 tests from lost, 1 passed>
%! run_test_blocks ({"%!assert (true) # no end of line", "%!assert (true)\n"}, "lost");
%!error <of 0 tests> run_test_blocks ({}, "empty")
%!error <changes nothing> run_octave_tests ("kron.cc-tst", @(block) block)
