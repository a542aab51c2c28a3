## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The rules and faults of the vendors' sparse libraries.

%!testif ; canUseGPU () # with no work space and with some
%! for n = [3, 40]
%!   S = spdiags (ones (n, 1) * [1, 2, 3], -1:1, n, n);
%!   assert_every_form (@mtimes, 0, S, (1:n)');
%!   assert_every_form (@mtimes, 0, S, reshape (1:6*n, n, 6));
%! endfor

%!testif ; canUseGPU () # the second column of a result with an odd number of rows is not aligned
%! S = spdiags (ones (7, 1) * [1, 2, 3], -1:1, 7, 6);
%! for k = 2:4
%!   assert_every_form (@mtimes, 0, S, reshape (1:6*k, 6, k));
%! endfor

%!testif ; canUseGPU () # Inf and NaN in the first row of X reach only the rows that use it
%! S = sparse ([1, 0, 2; 0, 3, 0; 0, 0, 0; 0, 4, 5; -1, 0, 0]);
%! for k = [1, 4, 5, 9, 70]
%!   X = reshape (1:3*k, 3, k);
%!   X(1,1:3:end) = Inf;
%!   X(1,end) = NaN;
%!   assert_every_form (@mtimes, 0, S, X);
%!   assert_every_form (@mtimes, 0, X.', S.');
%!   assert_every_form (@mtimes, 0, S, complex (1, X));
%! endfor

%!testif ; canUseGPU () # Inf and NaN do not spread with rows of every length, over many blocks
%! S = spdiags (mod ((1:20000)' * (1:11), 7), -5:5, 20000, 20000);
%! X = mod ((1:20000)' * (1:5), 11);
%! X(1,[2, 5]) = [NaN, -Inf];
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_same (gpuArray (S) * X, S * X);

%!testif ; canUseGPU () # Inf and NaN do not reach unknowns that do not depend on them
%! L = sparse ([1, 0, 0; 0, 2, 0; 0, 1, 4]);
%! B = [NaN, Inf, 1:4; 2 * ones(1, 6); 5 * ones(1, 6)];
%! assert_every_form (@mldivide, 0, L, B);
%! assert_every_form (@mldivide, 0, L.', B);
%! assert_every_form (@mldivide, 0, L, B(:,1:3));
%! assert_every_form (@mtimes, 0, L, sparse (B));

## A library that cannot be used costs a fallback.

## Each use of the library gives the right answer, but only by falling back.
%!function assert_falls_back (prefix)
%!  run_child ({"S = sparse ([2, 0; 1, 4]); G = gpuArray (S); X = ones (2, 6);"
%!              "for f = {@(A) A * X(:,1), @(A) A * X, @(A) A * A, @(A) A \\ X(:,1:3), @(A) A \\ X}"
%!              "  warning ('error', 'gpulinalg:host-fallback');"
%!              "  fail ('f{1} (G)', 'on the host');"
%!              "  warning ('off', 'gpulinalg:host-fallback');"
%!              "  assert_same (f{1} (G), f{1} (S));"
%!              "endfor"
%!              "assert_same (sum (G, 2), sum (S, 2));"
%!              "assert_same (gputrsm (G, X), S \\ X);"
%!              "assert_same (gputrmm (S, X), S * X);"}, prefix);
%!endfunction

%!testif ; on_emulator () # it has no code for the card, and does not say so
%! assert_falls_back ("GLA_EMULATOR_LIBRARIES_LACK_CODE=1");

%!testif ; on_emulator () # it is missing
%! [prefix, cleanup] = emulated_rocm ({"gfx000"}, {});
%! assert_falls_back (prefix);

%!testif ; on_emulator () # early ROCm 5 would abort on loading it; the card is gfx000:xnack-
%! for targets = {{"gfx90a", "gfx0001"}, {"gfx000:xnack+"}, {}}
%!   [prefix, cleanup] = emulated_rocm (targets{1}, {"hipsparse"});
%!   assert_falls_back (prefix);
%! endfor
%! for targets = {{"gfx90a", "gfx000"}, {"gfx000:xnack+", "gfx000:xnack-"}}
%!   [prefix, cleanup] = emulated_rocm (targets{1}, {"hipsparse"});
%!   run_child ("assert_every_form (@mtimes, 0, speye (2), [1; 2]);", prefix);
%! endfor

%!testif ; on_emulator () # more rows than its grids can have
%! run_child ({"S = @(n) spdiags (ones (n, 1) * [1, 2], -1:0, n, n);"
%!             "assert_every_form (@mldivide, 0, S (10), ones (10, 11));"
%!             "assert_every_form (@mtimes, 0, S (80), S (80));"
%!             "warning ('off', 'gpulinalg:host-fallback');"
%!             "assert_same (gpuArray (S (11)) \\ ones (11, 12), S (11) \\ ones (11, 12));"
%!             "assert_same (gpuArray (S (81)) * S (81), S (81) * S (81));"},
%!            "GLA_EMULATOR_LIBRARY_THREADS=640");

%!testif ; on_emulator () # a launch that fails is an error, and does no lasting harm
%! run_child ({"G = gpuArray (sparse ([2, 0; 1, 4])); x = gpuArray ([2; 5]);"
%!             "assert_same (G * x, [4; 22]);"
%!             "setenv ('GLA_EMULATOR_LIBRARY_LAUNCHES_FAIL', '1');"
%!             "for code = {'G * x', 'G \\ [x, x, x]', 'G * G'}"
%!             "  fail ([code{1}, ';'], 'invalid launch configuration');"
%!             "endfor"
%!             "setenv ('GLA_EMULATOR_LIBRARY_LAUNCHES_FAIL', '0');"
%!             "assert_same (G \\ [x, x, x], ones (2, 3));"});

%!testif ; canUseGPU () # no library is loaded before it is needed
%! run_child ({"gather (gpuArray (speye (2)) + 1);"
%!             "maps = fileread ('/proc/self/maps');"
%!             "assert (isempty (regexp (maps, 'lib(hip|roc|cu)(sparse|blas)', 'once')));"});

%!testif ; gpuDeviceCount () > 1 # each card has a handle of its own
%! run_child ({"for card = [1, 2, 1]"
%!             "  gpuDevice (card);"
%!             "  assert_every_form (@mtimes, 0, sparse ([2, 0; 1, 4]), [2; 5]);"
%!             "endfor"});
