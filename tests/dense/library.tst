## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Products through the vendor's BLAS, whichever the default is.

## Triangles up to this order are not cut into blocks.
%!shared uncut, shapes
%! uncut = merge (on_emulator (), 128, 512);
%! shapes = {"full", "lower", "upper", "unitlower", "unitupper"};
%! rand ("state", 1);
%! randn ("state", 1);

%!testif ; has_vendor_gemm () # every transposition and conjugate, in every type
%! restore = use_gemm ("vendor");
%! for type = 1:4
%!   assert_every_form (@mtimes, 0, round (3 * random_of_type (33, 40, type)),
%!                      round (3 * random_of_type (40, 35, type)));
%! endfor

%!testif ; has_vendor_gemm () # triangles and trapezoids, with a last block of one row or column
%! restore = use_gemm ("vendor");
%! long = uncut + 1;
%! for a = shapes
%!   for b = shapes
%!     for sizes = {long, 33, 34; 33, long, 34; 33, 34, long}'
%!       assert_product (sizes{:}, a{1}, b{1}, randi (4));
%!     endfor
%!   endfor
%! endfor

%!testif ; on_emulator () # triangles that are cut twice
%! restore = use_gemm ("vendor");
%! for a = shapes([1, 2, 5])
%!   for b = shapes([1, 3, 4])
%!     sizes = num2cell (2 * uncut + [-40, 1, 30](randperm (3)));
%!     assert_product (sizes{:}, a{1}, b{1}, randi (4));
%!   endfor
%! endfor

%!testif ; has_vendor_gemm () # the zeros of a triangular result are real even beside Inf
%! restore = use_gemm ("vendor");
%! n = uncut + 30;
%! L = tril (ones (n));
%! L([2, n],1) = Inf;
%! assert (triu (gather (gputrmm (L(:,1:40), L(1:40,:), "lower", "lower")), 1), zeros (n));

%!testif ; has_vendor_gemm () # solves and updates of one triangle
%! restore = use_gemm ("vendor");
%! n = merge (on_emulator (), 4 * uncut + 100, 200);
%! for type = [1, 3]
%!   M = random_of_type (n, 50, type);
%!   A = M * M' + n * eye (n);
%!   assert_same (chol (gpuArray (A)), chol (A), 50 * eps);
%!   assert_same (chol (gpuArray (A), "lower"), chol (A, "lower"), 50 * eps);
%! endfor

%!testif ; has_vendor_gemm () # the same bits on every run, in little memory
%! restore = use_gemm ("vendor");
%! L = tril (gpuArray (randn (uncut + 50)));
%! B = gpuArray (randn (uncut + 50, 32));
%! assert (gather (L * B), gather (L * B));
%! assert (extra_device_bytes (@() L * B) <= 8 * uncut^2);

%!testif ; canUseGPU ()
%! restore = use_gemm ("fastest");
%! fail ("gpuArray (ones (2)) * ones (2)",
%!       'GPULINALG_GEMM must be "own" or "vendor", not "fastest"');

## What reaches the library, as the emulator reports it.

## The multiplications that the library does for each line of code.
%!function counts = library_terms (lines, prefix)
%!  marked = [lines(:)'; repmat({"fputs (stderr, 'done ');"}, 1, numel (lines))];
%!  output = run_child (marked(:), ["GPULINALG_TUNING= GLA_EMULATOR_TRACE_GEMM=1 ", prefix]);
%!  parts = strsplit (output, "done ", "CollapseDelimiters", false)(1:end-1);
%!  counts = cellfun (@(text) sum (prod (reshape (sscanf (text, "gemm %d %d %d\n"), 3, []), 1)),
%!                    parts);
%!endfunction

%!testif ; on_emulator () # the first use also multiplies two known matrices of order 2
%! code = {"assert_product (32, 33, 34, 'full', 'full', 1);"};
%! for default = [0, 1]
%!   terms = @(word) library_terms (code, sprintf (
%!     "GLA_EMULATOR_BLAS_IS_DEFAULT=%d GPULINALG_GEMM=%s", default, word));
%!   assert (cellfun (terms, {"", "OWN", "Vendor"}), [default, 0, 1] * (8 + 32 * 33 * 34));
%! endfor

%!testif ; on_emulator () # single precision uses our kernel on a card where that sums it in double
%! code = {"assert_product (32, 32, 32, 'full', 'full', 1);"
%!         "assert_product (32, 32, 32, 'full', 'full', 2);"
%!         "assert_product (32, 32, 32, 'full', 'full', 4);"};
%! terms = @(card) library_terms (code, ["GPULINALG_GEMM=vendor GLA_EMULATOR_CAPABILITY=", card]);
%! assert (terms ("86"), 32^3 + [8, 0, 0]);
%! assert (terms ("90"), [32^3 + 8, 0, 0]);

%!testif ; on_emulator () # only the uncut triangles are multiplied with their zeros
%! counts = library_terms ({"A = gpuArray (ones (512)); L = tril (A); B = A(:,1:32); B' * A(:,33:64);"
%!                          "L * B;"
%!                          "L * L;"
%!                          "A * A(:,1);"
%!                          "chol (A + gpuArray (eye (512)));"
%!                          "assert_solve (289, 257, 1, 'upper', 'right', 'transpose');"},
%!                         "GPULINALG_GEMM=vendor");
%! assert (counts(2:end), [10 * 128^2 * 32, 16 * 128^3, 0, 128^2 * 256, 256 * 33 * 257]);

%!testif ; on_emulator () # a consumer card emulates large double products, in blocks
%! lines = {"A = gpuArray (ones (256, 2100)); S = single (A(:,1:256)); S * (S + 1);"
%!          "assert_product (255, 256, 256, 'full', 'full', 1);"
%!          "assert_product (256, 256, 2100, 'full', 'full', 1);"
%!          "assert_product (32, 32, 32, 'full', 'full', 1);"};
%! terms = @(tuning) library_terms (lines, ["GPULINALG_GEMM= GLA_EMULATOR_TRACE_GEMM=2 ", ...
%!                                          "GPULINALG_TUNING=", tuning]);
%! assert (terms ("consumer"), [0, 0, 256 * 256 * 2100, 0]);
%! assert (terms ("datacenter"), [0, 0, 0, 0]);

%!testif ; on_emulator () # with no room to emulate it, the product is a plain one
%! with_consumer_tuning ("assert_product (256, 256, 256, 'full', 'full', 1);",
%!                       "GLA_EMULATOR_MEGABYTES=200");

%!testif ; on_emulator () # without the library our kernels serve, unless it was asked for
%! [missing, cleanup1] = emulated_rocm ({"gfx000"}, {});
%! [foreign, cleanup2] = emulated_rocm ({"gfx90a"}, {"hipblas"});
%! [no_files, cleanup3, folder] = emulated_rocm ({"gfx000", "gfx0001"}, {"hipblas"});
%! unlink (fullfile (folder, "rocblas", "5", "library", "TensileLibrary_lazy_gfx000.dat"));
%! for fault = {missing, "libhipblas-emulated.so: cannot open"
%!              foreign, "librocblas has no code for the gfx000 card, which"
%!              no_files, "librocblas has no code for the gfx000 card$"
%!              "GLA_EMULATOR_LIBRARIES_LACK_CODE=1", "known product wrong"}'
%!   run_child ({"warning ('error', 'gpulinalg:host-fallback'); A = gpuArray (magic (32));"
%!               "C = A * A; [message, id] = lastwarn (); assert_same (C, magic (32)^2);"
%!               "assert (id, 'gpulinalg:no-vendor-blas');"
%!               ["assert (regexp (message, 'own kernels: hipBLAS .*", fault{2}, "'));"]
%!               "warning ('error', id); A * A;"
%!               "setenv ('GPULINALG_GEMM', 'vendor');"
%!               ["fail ('A * A', 'asks for .*hipBLAS cannot be used: .*", fault{2}, "');"]},
%!              ["GLA_EMULATOR_BLAS_IS_DEFAULT=1 GPULINALG_GEMM= ", fault{1}]);
%! endfor
%! [whole, cleanup4] = emulated_rocm ({"gfx000"}, {"hipblas"});
%! run_child ("assert_product (32, 32, 32, 'full', 'full', 1);", ["GPULINALG_GEMM=vendor ", whole]);

%!testif ; on_emulator () # running out of memory for the library's work space does not disable it
%! run_child ({"A = gpuArray (magic (32)); held = gpuArray (ones (2^17, 60));"
%!             "fail ('A * A', 'out of GPU memory');"
%!             "clear held"
%!             "assert_same (A * A, magic (32)^2);"},
%!            "GPULINALG_GEMM=vendor GLA_EMULATOR_MEGABYTES=64");

%!testif ; has_vendor_gemm () # each allocation and launch may fail
%! restore = use_gemm ("vendor");
%! A = mod (reshape (1:32 * (uncut + 1), [], 32), 7);
%! L = tril (gpuArray (A));
%! B = gpuArray (magic (32));
%! live = __gpulinalg__ ("live_bytes");
%! for kind = {"allocation", "launch"}
%!   n = 0;
%!   do
%!     __gpulinalg__ ("plan_fault", kind{1}, ++n);
%!     try
%!       C = gather (L * B);
%!       id = "";
%!     catch failure
%!       id = failure.identifier;
%!     end_try_catch
%!     struck = ! __gpulinalg__ ("fault_pending");
%!     __gpulinalg__ ("plan_fault", "none", 0);
%!     assert (any (strcmp (id, {"gpulinalg:out-of-memory", "gpulinalg:device"})), struck);
%!     assert (__gpulinalg__ ("live_bytes"), live);
%!   until (! struck)
%!   assert (n > 2);
%!   assert (C, tril (A) * magic (32));
%! endfor
