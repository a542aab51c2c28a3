## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The benchmark harness, at sizes too small to time.

%!function [ok, rows, table, picture] = run_small (script, varargin)
%!  root = fileparts (fileparts (fileparts (which ("assert_same"))));
%!  [folder, old_path, old_workloads] = deal (tempname (), path (), getenv ("GPULINALG_WORKLOADS"));
%!  mkdir (folder);
%!  unwind_protect
%!    addpath (fullfile (root, "bench", "harness"));
%!    write_lines (fullfile (folder, "a_script.m"),
%!                 {"function r = a_script (put, get, scale)", script});
%!    setenv ("GPULINALG_WORKLOADS", folder);
%!    evalc ("[ok, rows] = benchmark ('--small', '--output', folder, varargin{:});");
%!    table = fileread (fullfile (folder, "results.md"));
%!    if (nargout > 3)
%!      picture = [fileread(fullfile (folder, "sweep.svg")), fileread(fullfile (folder, "speedups.svg"))];
%!    endif
%!  unwind_protect_cleanup
%!    path (old_path);
%!    setenv ("GPULINALG_WORKLOADS", old_workloads);
%!    confirm_recursive_rmdir (false, "local");
%!    rmdir (folder, "s");
%!  end_unwind_protect
%!endfunction

%!testif ; ! canUseGPU () # every row runs and passes its check; on a GPU, "make bench" shows that
%! [ok, rows, table, picture] = run_small ("r = get (put (2) * scale);");
%! assert ([rows.failure], "");
%! assert (ok);
%! assert (unique ({rows.group}), {"cpu", "device", "growth", "host", "script", "shapes", "sweep"});
%! assert (all ([rows.seconds] > 0));
%! assert (numel (regexp (table, '\| (met|missed|no peer|) \|\n')), numel (rows));
%! assert (numel (strfind (picture, "<polyline")), 8);
%! assert (strfind (picture, ">a_script</text>"));

%!test # a wrong result is given no time
%! [ok, rows, table] = run_small ("r = 1 + isgpuarray (put (1));", "^script");
%! assert (! ok);
%! assert (rows.seconds, NaN);
%! assert (! isempty (strfind (table, "FAILED: wrong result")));

%!test # a row brings along the one that it is judged against
%! [ok, rows] = run_small ("", "growth: kron.*16");
%! assert (ok);
%! assert ({rows.name}, {"kron, both of order 8", "kron, both of order 16"});

%!testif ; ! isempty (file_in_path (getenv ("PATH"), "python3")) # the peers load, each with its own name
%! root = fileparts (fileparts (fileparts (which ("assert_same"))));
%! setenv ("BENCH_PEERS", fullfile (root, "bench", "harness", "peers.py"));
%! [status, ~] = system ('python3 -B "$BENCH_PEERS"');
%! assert (status, 0);

%!error <no row that this machine can run matches> run_small ("", "no such row")
%!error <'--big' is neither --small nor --output FOLDER> run_small ("", "--big")
