## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The vendor's solver library: when it is used, and what happens when it cannot be.

%!function output = on_device (code, settings)
%!  output = run_child (code, ["GPULINALG_SMALL_ON_HOST=0 ", settings]);
%!endfunction

%!testif ; on_emulator () # small matrices go to the host, and factors are reused
%! output = run_child ({"warning ('error', 'gpulinalg:host-fallback');"
%!                      "A = magic (5); G = gpuArray (A);"
%!                      "G \\ A; qr (G); eig (G + G'); svd (G);"
%!                      "lu (gpuArray (rand (20000, 4)));"
%!                      "setenv ('GPULINALG_SMALL_ON_HOST', '0'); G = gpuArray (A);"
%!                      "G \\ A; inv (G); det (G); rcond (G); G ^ -2; svd (G(1:2, :));"},
%!                     "GPULINALG_TUNING= GPULINALG_SMALL_ON_HOST= GLA_EMULATOR_TRACE_SOLVER=1");
%! assert (regexp (output, '^ge\w+ \d+ \d+$', "match", "lineanchors"),
%!         {"getrf 2 2", "getrf 20000 4", "getrf 5 5", "gesvdp 5 2"});

%!testif ; canUseGPU ()
%! restore = small_on_host ("no");
%! fail ("lu (gpuArray (magic (3)))", 'lu: GPULINALG_SMALL_ON_HOST must be "0" or "1", not "no"');

%!testif ; canUseGPU () && ! has_vendor_solver ()
%! restore = small_on_host ("0");
%! warning ("error", "gpulinalg:host-fallback", "local");
%! fail ("svd (gpuArray (magic (3)))", "SOLVER was not found when the package was built");
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert_same (gpuArray (magic (3)) \ [1; 2; 3], magic (3) \ [1; 2; 3]);

%!testif ; on_emulator () # each failure costs a fallback that names it
%! for setting = {"SOLVER_DIVERGES=1", "hipSOLVER did not converge";
%!                "SOLVER_WORK=10", "too large for the 32-bit sizes of hipSOLVER";
%!                "LIBRARIES_LACK_CODE=1", "hipSOLVER cannot be used"}'
%!   output = on_device ({"A = pascal (4);"
%!                        "assert_same (eig (gpuArray (A)), eig (A));"
%!                        "assert_same (svd (gpuArray (A - 1)), svd (A - 1));"}, ["GLA_EMULATOR_", setting{1}]);
%!   assert (numel (strfind (output, setting{2})), 2);
%! endfor

%!testif ; on_emulator () # spoilt LU factors are noticed, also in a column or row that is tiny
%! output = on_device ({"rand ('seed', 1); A = rand (9) .* [1e-30, ones(1, 8)];"
%!                      "assert_same (det (gpuArray (A)), det (A));"
%!                      "assert_same (lu (gpuArray (A(:,1:4))), lu (A(:,1:4)));"
%!                      "assert_same (lu (gpuArray (A')), lu (A'));"}, "GLA_EMULATOR_LU_RACES=1");
%! assert (numel (strfind (output, "LU factors failed a check")), 2);  # once for each function

%!testif ; on_emulator () # and in large pages
%! output = on_device ({"A = rand (190, 190, 2);"
%!                      "assert_same (pageinv (gpuArray (A)), pageinv (A), 1e-9);"},
%!                     "GLA_EMULATOR_LU_RACES=1");
%! assert (strfind (output, "LU factors failed a check"));

%!testif ; on_emulator () # a consumer card finds singular values alone by bidiagonalisation
%! output = with_consumer_tuning ("G = gpuArray (magic (5)); svd (G); [U, S] = svd (G(:,1:3));",
%!                                "GPULINALG_SMALL_ON_HOST=0 GLA_EMULATOR_TRACE_SOLVER=1");
%! assert (regexp (output, '^ges\w+ \d+ \d+$', "match", "lineanchors"), {"gesvd 5 5", "gesvdp 5 3"});

%!testif ; on_emulator () # kept factors are given back when device memory runs out
%! on_device ({"A = rand (2^16, 2); b = gpuArray (A * [1; 2]);"
%!             "G = gpuArray (A);"
%!             "before = __gpulinalg__ ('live_bytes');"
%!             "available = gpuDevice ().AvailableMemory;"
%!             "G \\ b; clear ans"
%!             "assert (gpuDevice ().AvailableMemory, available, sizeof (A) / 4);"
%!             "assert (__gpulinalg__ ('live_bytes') >= before + sizeof (A));"
%!             "held = {};"
%!             "try, while (true), held{end+1} = gpuArray (A); end, end"
%!             "assert (__gpulinalg__ ('live_bytes'), before + numel (held) * sizeof (A));"
%!             "clear held"
%!             "assert_same (G \\ b, [1; 2], 1e-12);"}, "GLA_EMULATOR_MEGABYTES=16");

## Octave's own tests, with the first argument of each call on the device.  Left out are those
## that stay on the host, and those that expect LAPACK's signs or the host's rounding.
%!function run_own_tests (file, name)
%!  warning ("off", "gpulinalg:host-fallback", "local");
%!  rewrite = @(block) regexprep (block, ['(?<![\w.@"])(', name, ') ?\((?!\))'], "gathered_call (@$1, ");
%!  ## The bound for the QR of Rosser's matrix is five roundings, which LAPACK itself can exceed.
%!  rewrite = @(block) strrep (rewrite (block), "5000*eps)", "10000*eps)");
%!  left_out = '^%!(error|warning|fail)|sp(arse|rand|eye|diags)|int\d\d|NaN|\[-x,|qr \(a, b';
%!  keep = @(block) isempty (regexp (block, left_out, "once"));
%!  run_octave_tests (file, rewrite, keep);
%!endfunction
%!testif ; has_vendor_solver ()
%! restore = small_on_host ("0");
%! for name = {"lu", "qr", "inv", "det", "rcond", "pinv", "svd", "eig"}
%!   run_own_tests ([name{1}, ".cc-tst"], name{1});
%! endfor
%! run_own_tests ("chol.cc-tst", "chol2inv|cholinv");
