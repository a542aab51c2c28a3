## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Which micro-kernel a card gets for the package's own products and solves.

%!function tf = on_simulator ()
%!  tf = strncmp (gpuDevice ().Name, "Simulated AMD", 13);
%!endfunction

## Products in large and small tiles, and solves, in all four types.
%!function output = multiply_and_solve (settings)
%!  output = run_child ({
%!    "warning ('error', 'gpulinalg:host-fallback');"
%!    "for type = 1:4"
%!    "  assert_product (255, 129, 257, 'full', 'full', type);"
%!    "  assert_product (33, 70, 65, 'lower', 'full', type);"
%!    "  L = tril (random_of_type (70, 70, type)) + 70 * eye (70);"
%!    "  B = random_of_type (70, 33, type);"
%!    "  assert (gather (gpuArray (L) \\ B), L \\ B, 100 * eps (class (B)));"
%!    "endfor"},
%!    ["GPULINALG_GEMM=own AMDSIM_COMPUTE_UNITS=2 AMDSIM_TRACE=1 ", settings]);
%!endfunction

%!function count = distinct_kernels (trace, micro_kernel)
%!  pattern = ['(tile_product|solve)_kernel<gla::Tile<gla::', micro_kernel, '[^(]*'];
%!  count = numel (unique (regexp (trace, pattern, "match")));
%!endfunction

%!testif ; on_simulator ()
%! output = multiply_and_solve ("");
%! assert (distinct_kernels (output, "MatrixMicroKernel"), 12);
%! assert (distinct_kernels (output, "PortableMicroKernel"), 0);
%! assert (numel (strfind (output, "trial_kernel")), 1);
%! assert (isempty (strfind (output, "warning:")));

## Matrix cores that do not behave as expected give one warning, and the answers stay right.
%!testif ; on_simulator ()
%! for type = {"f32", "f64"}
%!   output = multiply_and_solve (["AMDSIM_BROKEN_MFMA=", type{1}]);
%!   assert (distinct_kernels (output, "MatrixMicroKernel"), 0);
%!   assert (distinct_kernels (output, "PortableMicroKernel"), 12);
%!   assert (numel (strfind (output, "got a known product wrong")), 1);
%! endfor

%!testif ; on_simulator ()
%! run_child ({"warning ('error', 'gpulinalg:matrix-cores');"
%!             "G = gpuArray (magic (4));"
%!             "fail ('G * G', 'got a known product wrong');"
%!             "assert (gather (G * G), magic (4) ^ 2);"},
%!            "GPULINALG_GEMM=own AMDSIM_BROKEN_MFMA=f64");

## Single precision is summed in double only on cards whose FP64 is fast.  In
## single, 2^24 + 1 is 2^24.
%!testif ; on_emulator ()
%! code = {"A = gpuArray (single ([2^24, 1, -2^24; 0, 0, 0]));"
%!         "L = gpuArray (single ([1, 0, 0; 0, 1, 0; 1, 1, 1]));"
%!         "b = single ([2^24; -2^24; -1]);"
%!         "printf ('%d', (A * ones (3, 2))(1), abs (L \\ [b, b])(3));"};
%! sums = @(capability) run_child (code,
%!   sprintf ("GPULINALG_GEMM=own GPULINALG_TUNING= GLA_EMULATOR_CAPABILITY=%d", capability))(1:2);
%! for capability = [80, 90, 100]
%!   assert (sums (capability), "11");
%! endfor
%! for capability = [75, 86, 89, 103, 120]
%!   assert (sums (capability), "00");
%! endfor

%!testif ; on_emulator ()
%! output = multiply_and_solve ("GLA_EMULATOR_CAPABILITY=90");
%! assert (isempty (strfind (output, "warning:")));

%!testif ; on_emulator () # a card with tensor cores relays panels in solves and Cholesky factors
%! run_child ({"for type = 1:2"
%!             "  assert_solve (200, 19, type, 'lower', 'left');"
%!             "  assert_solve (129, 3, type, 'unitupper', 'right');"
%!             "endfor"
%!             "for type = 1:4"
%!             "  M = random_of_type (330, 40, type); A = M * M' + 330 * eye (330);"
%!             "  assert_same (chol (gpuArray (A(1:150,1:150))), chol (A(1:150,1:150)), 50 * eps (class (A)));"
%!             "  A(70,70) = -1; [~, p] = chol (gpuArray (A)); assert (gather (p), 70);"
%!             "endfor"}, "GPULINALG_TUNING= GLA_EMULATOR_CAPABILITY=90");
