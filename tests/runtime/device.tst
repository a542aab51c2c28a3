## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Transfers, the memory pool and the start of a device.

%!function A = numbered (m, n)
%!  A = reshape (1:m*n, m, n) + 0;
%!endfunction

## Transfers go in pieces of 2^21 bytes, on several threads from four pieces on.
%!test
%! rand ("state", 1);
%! bits = rand (9e6, 1) < 0.5;
%! for n = [1, 255, 257, 2^21 + (-1:1), 2^22 + 1, numel(bits)]
%!   assert (isequal (gather (gpuArray (bits(1:n))), bits(1:n)));
%! endfor

## Indices are narrowed and widened on the way.
%!test
%! for n = [2^18 + (-1:1), 1.2e6]
%!   S = sparse (n:-1:1, 1:n, 1:n);
%!   assert (isequal (gather (gpuArray (S)), S));
%! endfor

## Small uploads are asynchronous, so none may overwrite another in the pinned buffer.
%!test
%! column = numbered (3e4, 1);
%! uploaded = arrayfun (@(k) gpuArray (column + k), 1:40, "UniformOutput", false);
%! assert (isequal (cell2mat (cellfun (@gather, uploaded, "UniformOutput", false)),
%!                  column + (1:40)));

## Only the named triangle of a host operand is uploaded.
%!test
%! for dims = [700, 700; 1500, 300; 300, 1500; 2^18 + 1, 2]'
%!   A = mod (numbered (dims(1), dims(2)), 7) + 1;
%!   x = gpuArray (ones (dims(2), 1));
%!   assert (isequal (gather (gputrmm (A, x, "lower", "full")), sum (tril (A), 2)));
%!   assert (isequal (gather (gputrmm (A, x, "upper", "full")), sum (triu (A), 2)));
%! endfor

%!test
%! device = gpuDevice ();
%! assert (0 < device.AvailableMemory && device.AvailableMemory <= device.TotalMemory);

## Out of memory: idle blocks are given back before anything is refused.
%!testif ; on_emulator ()
%! output = run_child ({
%!   "megabytes = @(n) gpuArray (ones (2^17, n));"
%!   "kept = megabytes (20);"
%!   "idle = megabytes (10); clear idle"
%!   "disp (gpuDevice ().AvailableMemory / 2^20)"
%!   "large = megabytes (40);"
%!   "try, megabytes (6); catch err, disp (err.message), end"
%!   "clear large"
%!   "disp (sum (gather (megabytes (6))(:)) + sum (gather (kept)(:)))"},
%!   "GLA_EMULATOR_MEGABYTES=64");
%! assert (strsplit (output, "\n")(1:3),
%!         {"42", ...
%!          "gpuArray: out of GPU memory: 6291456 bytes needed, 2097152 free", ...
%!          num2str(26 * 2^17)});

## A device that shares the host's memory gets what fits, whatever it reports.
%!testif ; on_emulator ()
%! run_child ({"megabytes = @(n) gpuArray (ones (2^17, n));"
%!             "assert (gpuDevice ().TotalMemory, 16 * 2^20);"
%!             "held = {megabytes(10), megabytes(10), megabytes(30)};"
%!             "assert (gather (sum (held{3}(:))), 30 * 2^17);"
%!             "fail ('megabytes (20)', 'out of GPU memory');"
%!             "fail ('zeros (2^25, \"like\", held{1})', 'out of GPU memory');"
%!             "held(3) = [];"
%!             "assert (gather (sum (megabytes (20)(:))), 20 * 2^17);"},
%!            "GLA_EMULATOR_MEGABYTES=64 GLA_EMULATOR_INTEGRATED=16");

## A kernel is not loaded until there is memory for it, if need be by freeing idle blocks.
%!testif ; on_emulator ()
%! run_child ({"held = arrayfun (@(k) {gpuArray(ones (2^17, 1))}, 1:63);"
%!             "G = held{1}; held{64} = gpuArray (ones (2^16, 1));"
%!             "fail ('G(1:2) + 1', 'out of GPU memory: 1048576 bytes needed to load');"
%!             "clear held"
%!             "assert (gather (G(1:2) + 1), [2; 2]);"},
%!            "GLA_EMULATOR_MEGABYTES=64");

## A card that the build has no code for
%!testif ; on_emulator ()
%! output = run_child ("disp (gpuDevice ().Backend)",
%!                     "GPULINALG_BACKEND= GLA_EMULATOR_FOREIGN_CARD=1");
%! assert (regexp (output, 'no code for the Emulator.*GPULINALG_ARCH=gfx000\n.*cpu'));

%!testif ; on_emulator ()
%! output = run_child ({
%!   "G = gpuArray (41);"
%!   "try, gpuDevice (2); catch err, disp (err.message), end"
%!   "printf ('%d on %d', gather (G'), gpuDevice ().Index)"},
%!   "GLA_EMULATOR_FOREIGN_CARD=2");
%! assert (regexp (output, 'no code for the Emulator.*41 on 1'));

%!testif ; on_emulator () # a card with too little shared memory
%! output = run_child ("disp (gpuDevice ().Backend)", "GPULINALG_BACKEND= GLA_EMULATOR_CAPABILITY=61");
%! assert (regexp (output, 'Emulator.* is too old.*cpu'));

## Early ROCm 5 would abort on such a card, so the driver's list is read first.
%!testif ; on_emulator ()
%! nodes = tempname ();
%! start = @(prefix) run_child ("disp (gpuDevice ().Backend)",
%!   sprintf ("%s GPULINALG_BACKEND= GLA_EMULATOR_TOPOLOGY='%s'", prefix, nodes));
%! unwind_protect
%!   versions = [0, 90010, 100306];
%!   for node = 0:2
%!     mkdir (fullfile (nodes, num2str (node)));
%!     fid = fopen (fullfile (nodes, num2str (node), "properties"), "w");
%!     fprintf (fid, "simd_count 8\ngfx_target_version %d\n", versions(node+1));
%!     fclose (fid);
%!   endfor
%!   assert (regexp (start (""), 'no code for the gfx1036 card.*cpu'));
%!   assert (strncmp (start ("ROCR_VISIBLE_DEVICES=0"), "hip", 3));
%! unwind_protect_cleanup
%!   confirm_recursive_rmdir (false, "local");
%!   rmdir (nodes, "s");
%! end_unwind_protect

## The emulator shows a missing barrier, here the one in the transposition kernel.
%!testif ; on_emulator ()
%! code = "A = magic (32); disp (isequal (gather (gpuArray (A)'), A'))";
%! assert (run_child (code, "GLA_EMULATOR_SKIP_BARRIER=0")(1), "1");
%! assert (run_child (code, "GLA_EMULATOR_SKIP_BARRIER=1")(1), "0");
