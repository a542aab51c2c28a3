## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Faults that show only after many calls or in one process of many.

%!test # 100,000 calls cost the process and the device less than 8 MB each
%! assert (assert_flat_memory (1e5) < 8e6);

%!test # exit with a live array, in 50 processes, ten at a time
%! script = [tempname() ".m"];
%! fid = fopen (script, "w");
%! fputs (fid, "global G; G = gpuArray (1); clear functions; exit (0)\n");
%! fclose (fid);
%! status = system (sprintf (
%!   "seq 50 | xargs -P 10 -I@ '%s' --norc --quiet --no-history '%s'",
%!   fullfile (OCTAVE_EXEC_HOME (), "bin", "octave-cli"), script));
%! unlink (script);
%! assert (status, 0);
