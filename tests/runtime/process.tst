## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## What happens to gpuArrays as Octave starts, forks, is interrupted and exits,
## and as the device changes or is lost.  Each test has an Octave of its own.

## Choosing a back end

%!test
%! no_gpu = "GLA_EMULATOR_CARDS=0 CUDA_VISIBLE_DEVICES=-1 HIP_VISIBLE_DEVICES=-1";
%! output = run_child ({"assert ([canUseGPU(), gpuDeviceCount(), gather(1)], [0, 0, 1]);"
%!                      "G = gpuArray (1) + gpuArray (2); [~, id] = lastwarn ();"
%!                      "assert (id, 'gpulinalg:no-gpu');"
%!                      "assert (gpuDevice ().Backend, 'cpu');"},
%!                     [no_gpu, " GPULINALG_BACKEND="]);
%! assert (regexp (output, '\w+(?=: using the CPU: \S)', "match"), {"gpuArray"});
%! run_child ({"warning ('error', 'gpulinalg:no-gpu'); assert (! canUseGPU ());"
%!             "fail ('gpuArray (1)', 'GPULINALG_BACKEND asks for a GPU, but ');"
%!             "setenv ('GPULINALG_BACKEND', 'tpu');"
%!             "fail ('gpuArray (1)', 'must be .gpu. or .cpu., not .tpu.');"
%!             "setenv ('GPULINALG_BACKEND', 'CPU');"
%!             "assert (gather (gpuArray (1)), 1);"},
%!            [no_gpu, " GPULINALG_BACKEND=gpu"]);

## Clearing, unloading and exit

%!test
%! run_child ({"global G; G = gpuArray (speye (2)); H = kron (G, G);"
%!             "function x = kept (), persistent P = gpuArray (3); mlock (); x = P; end"
%!             "kept ();"
%!             "clear -f; assert (gather (G + G), 2 * speye (2));"
%!             "clear __gpulinalg__; assert (gather (H'), speye (4));"
%!             "clear -x G H; clear classes; clear all;"
%!             "assert (gather (det (kept () * gpuArray (2))), 6);"
%!             "G = gpuArray ([1, 2]);"
%!             "folders = cellfun (@(f) {fileparts(file_in_loadpath (f))},"
%!             "                   {'gpuArray.m', '__gpulinalg__.oct'});"
%!             "rmpath (unique (folders){:}); clear -f;"
%!             "assert (sprintf ('%d', G + 1), '23');"
%!             "addpath (folders{:});"
%!             "assert (gather (gpukron (G, gpuArray (2))), [2, 4]);"
%!             "cleanup = onCleanup (@() gather (G));"});

%!test
%! run_child ("global G; G = gpuArray (1); clear functions; exit (0)");

%!test # another copy of the package, as after an update in a running Octave
%! run_child ({"G = gpuArray ([1, 2]); folder = tempname (); mkdir (folder);"
%!             "copy = fullfile (folder, '__gpulinalg__.oct');"
%!             "copyfile (file_in_loadpath ('__gpulinalg__.oct'), copy);"
%!             "unwind_protect"
%!             "  addpath (folder); munlock __gpulinalg__; clear __gpulinalg__;"
%!             "  fail ('gpuArray (1)', 'another copy .* restart Octave');"
%!             "  assert (sprintf ('%d', G + 1), '23');"
%!             "unwind_protect_cleanup"
%!             "  rmpath (folder); unlink (copy); rmdir (folder);"
%!             "end_unwind_protect"});

%!testif ; any (cellfun (@(p) p.loaded, pkg ("list", "gpulinalg")))
%! G = gpuArray ([1, 2]);
%! folders = path ();
%! unwind_protect
%!   pkg unload gpulinalg
%!   assert (sprintf ("%d", G + 1), "23");
%!   assert ([exist("__gpu_pcg__"), exist("pagemldivide")], [0, 0]);
%! unwind_protect_cleanup
%!   pkg load gpulinalg
%!   reloaded = [exist("__gpu_pcg__"), exist("pagemldivide")];
%!   path (folders);
%! end_unwind_protect
%! assert (reloaded, [2, 2]);
%! assert (gather (gpukron (G, gpuArray (2))), [2, 4]);

## Fork

%!test
%! run_child ({"G = gpukron (gpuArray (ones (40)), magic (40));"
%!             "fflush (stdout);"
%!             "child = fork ();"
%!             "if (child == 0)"
%!             "  try"
%!             "    good = isequal (gather (kron (G, 1)), kron (ones (40), magic (40)));"
%!             "  catch failure"
%!             "    good = strcmp (failure.identifier, 'gpulinalg:device');"
%!             "  end_try_catch"
%!             "  exit (! good);"
%!             "endif"
%!             "[~, status] = waitpid (child);"
%!             "assert (status, 0);"
%!             "assert (isequal (gather (G), kron (ones (40), magic (40))));"});

%!testif ; ! isempty (pkg ("list", "parallel")) && isempty (getenv ("LD_PRELOAD"))
%! run_child ({"pkg load parallel"
%!             "work = @(i) gather (gpuDevice (1).Index * kron (gpuArray (i), [1, 2]));"
%!             "parts = parcellfun (2, work, {1, 2, 3}, 'UniformOutput', false);"
%!             "assert (parts, {[1, 2], [2, 4], [3, 6]});"
%!             "parts = parcellfun (2, @(G) G * 2, {gpuArray(1), gpuArray(2)},"
%!             "                    'UniformOutput', false);"
%!             "assert (cellfun (@gather, parts), [2, 4]);"},
%!            "GPULINALG_BACKEND=cpu");

## Losing the device

%!function lines = checks_of_dead_arrays ()
%!  lines = {"for code = {'gather (G)', 'G + 1', 'G''', 'G(1)', 'G(1) = 2', 'horzcat (G, 1)', ..."
%!           "            'gpukron (G, 1)', 'S * G(:)', 'svd (G)', 'if (G) end', ..."
%!           "            'printf (\"%g\", G)'}"
%!           "  fail (code{1}, 'data of this gpuArray is gone|were lost');"
%!           "  assert (nthargout (2, @lasterr), 'gpulinalg:device');"
%!           "endfor"
%!           "assert (size (G), [1, 2]);"
%!           "assert (strtrim (disp (G)), 'gpuArray (1x2 double, data gone)');"
%!           "after = 5;"
%!           "file = tempname ();"
%!           "save (file, 'G', 'after');"
%!           "assert (lastwarn (), 'save: the data of a gpuArray is gone, and is not saved');"
%!           "loaded = load (file);"
%!           "unlink (file);"
%!           "assert (loaded.after, 5);"
%!           "fail ('gather (loaded.G)', 'was gone when it was saved');"};
%!endfunction

%!testif ; gpuDeviceCount () > 1
%! run_child ([{"G = gpuArray ([1, 2]); S = gpuArray (speye (2));"
%!              "assert (gpuDevice (2).Index, 2);"}
%!             checks_of_dead_arrays()
%!             {"assert (gather (gpuArray (1) + 1), 2);"
%!              "gpuDevice (1);"
%!              "fail ('gather (G)', 'gone');"}]);

%!testif ; canUseGPU ()
%! run_child ([{"G = gpuArray ([1, 2]); S = gpuArray (speye (2));"
%!              "__gpulinalg__ ('plan_fault', 'fatal', 1);"
%!              "fail ('kron (G, G)', 'were lost');"}
%!             checks_of_dead_arrays()
%!             {"fail ('gpuArray (1)', 'restart Octave');"}]);

## Absurd sizes, with 8 GB of address space.  A GPU's runtime needs more, and
## under ASan, which is preloaded, Octave's own allocations abort when they fail.

%!testif ; isempty (getenv ("LD_PRELOAD"))
%! limit = merge (canUseGPU () && ! on_emulator (), "", "ulimit -v 8000000;");
%! run_child ({"column = gpuArray (ones (1e6, 1)); wide = gpuArray (ones (0, 1e12));"
%!             "tall = gpuArray (sparse (1e12, 1)); I = gpuArray (speye (1e6));"
%!             "D = gpuArray (eye (1e6)); S = sparse (gather (column));"
%!             "for code = {'kron (column, column)', 'gpukron (gather (column), 1:1e6)', ..."
%!             "            'kron (wide, wide)', 'kron (tall, tall)', 'kron (I, I)', ..."
%!             "            'gpukron (S, S'')', 'column * column''', 'column + column''', ..."
%!             "            'gputrmm (gather (column), 1:1e6)', 'full (I)', 'D + 1', ..."
%!             "            'gather (tall'')', 'column(column, column)', 'column(1e14) = 1', ..."
%!             "            'zeros (1e7, \"like\", column)', 'repmat (column, 1e6, 1e7)', ..."
%!             "            'wide'' * wide', 'gpuArray (1:1e14)'}"
%!             "  try"
%!             "    eval ([code{1}, ';']);"
%!             "    id = 'none';"
%!             "  catch failure"
%!             "    id = failure.identifier;"
%!             "  end_try_catch"
%!             "  assert (any (regexp (id, 'out-of-memory|too-large|bad-alloc')),"
%!             "          '%s: %s', code{1}, id);"
%!             "endfor"
%!             "assert (gather (sum (column)), 1e6);"},
%!            limit);

## Ctrl-C.  The loop never ends by itself, and is nearly always inside a solve
## or a transfer.

%!test
%! n = merge (on_emulator (), 100, 1500);
%! output = run_child ({sprintf("X = tril (ones (%d)) + %d * eye (%d);", n, n, n)
%!                      "L = gpuArray (X);"
%!                      "check = @() assert (gather (L \\ X(:, 1))(1), 1, 1e-12);"
%!                      "check (); gather (L);"
%!                      "live = __gpulinalg__ ('live_bytes');"
%!                      "system (sprintf ('sleep 0.3; kill -INT %d', getpid ()), false, 'async');"
%!                      "unwind_protect"
%!                      "  while (true), gather (L \\ X); endwhile"
%!                      "unwind_protect_cleanup"
%!                      "  clear ans;"
%!                      "  assert (__gpulinalg__ ('live_bytes'), live);"
%!                      "  check ();"
%!                      "  disp ('interrupted'); exit (0);"
%!                      "end_unwind_protect"});
%! assert (strfind (output, "interrupted"));

## Resetting

%!test
%! run_child ([{"G = gpuArray ([1, 2]) + 0; S = gpuArray (speye (2)); x = S' * [1; 2]; host = gather (G);"
%!              "assert (existsOnGPU (G));"
%!              "large = ones (2^22, 1, 'gpuArray');"
%!              "reset (gpuDevice ());"
%!              "assert (__gpulinalg__ ('live_bytes'), 0);"
%!              "assert (! existsOnGPU (G) && ! existsOnGPU (large));"}
%!             checks_of_dead_arrays()
%!             {"assert (host, [1, 2]);"
%!              "clear G S x large"
%!              "assert (gather (gpuArray (speye (2)) * [1; 2] + 1), [2; 3]);"}]);

%!test
%! pattern = merge (canUseGPU (), '^(\d+\.\d|gfx\w+)$', '^none$');
%! capability = gpuDevice ().ComputeCapability;
%! assert (regexp (merge (isempty (capability), "none", capability), pattern));

%!testif ; isempty (strfind (getenv ("LD_PRELOAD"), "asan")) # which needs terabytes of addresses
%! output = run_child ("try, gpukron (ones (200), ones (200)); catch e, disp (e.message), end",
%!                     "ulimit -v 4000000; GPULINALG_BACKEND=cpu OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1");
%! bytes = str2double (regexp (output, '(\d+) bytes needed, (\d+) free under .*ulimit -v', "tokens", "once"));
%! assert (numel (bytes) == 2 && bytes(1) > bytes(2));
