## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{output} =} run_child (@var{code})
## @deftypefnx {} {@var{output} =} run_child (@var{code}, @var{prefix})
## Run @var{code}, a string or a cell array of lines, in a new Octave.  Return
## what it printed, or raise an error unless it exits with status 0.
##
## @var{prefix} is shell text to put before the command, such as
## @qcode{"GPULINALG_BACKEND=cpu"}.
## @end deftypefn

function output = run_child (code, prefix = "")

  script = [tempname() ".m"];
  unwind_protect
    fid = fopen (script, "w");
    fprintf (fid, "%s\n", "crash_dumps_octave_core (false);", cellstr (code){:});
    fclose (fid);
    octave = fullfile (OCTAVE_EXEC_HOME (), "bin", "octave-cli");
    [status, output] = system (sprintf (
      "%s timeout -s KILL 120 '%s' --norc --quiet --no-history '%s' 2>&1",
      prefix, octave, script));
  unwind_protect_cleanup
    unlink (script);
  end_unwind_protect

  if (status != 0)
    error ("run_child: exit status %d after this output:\n%s", status, output);
  endif

endfunction
