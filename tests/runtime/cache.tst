## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## What is computed from a matrix and kept with it is all given back before an array is refused.

## USE must keep most of a megabyte, and give the same answer once that has gone.
%!function assert_given_back (setup, use)
%!  run_child ({setup
%!              "live = @() __gpulinalg__ ('live_bytes');"
%!              "__gpulinalg__ ('empty_caches');"
%!              "[before, available] = deal (live (), gpuDevice ().AvailableMemory);"
%!              ["first = gather (", use, ");"]
%!              "kept = live () - before;"
%!              "assert (kept > 8e5);"
%!              "assert (available - gpuDevice ().AvailableMemory < 0.7 * kept);  # blocks are rounded up"
%!              "held = {};"
%!              "try, while (true), held{end+1} = zeros (2^15, 1, 'gpuArray'); end, end"
%!              "assert (live (), before + numel (held) * 2^18);"
%!              "clear held"
%!              ["assert_same (", use, ", first);"]},
%!             "GPULINALG_SMALL_ON_HOST=0 GLA_EMULATOR_MEGABYTES=24");
%!endfunction

%!testif ; on_emulator () # dense factors
%! assert_given_back ("G = gpuArray (rand (2^16, 2)); b = gpuArray (rand (2^16, 1));", "G \\ b");

%!testif ; on_emulator () # a sparse matrix's other orientation, and the analysis of its solve
%! assert_given_back ("n = 2^15; S = gpuArray (speye (n) + sparse (n/2+1:n, 1:n/2, 1, n, n)); b = gpuArray (ones (n, 1));",
%!                    "S \\ b");

%!testif ; on_emulator () # an operator's eigenvectors and eigenvalues
%! assert_given_back ("A = gpuArray (gallery ('kms', 20)); K = gpukronsum (A, A, A, A); b = gpuArray (ones (20^4, 1));",
%!                    "K \\ b");
