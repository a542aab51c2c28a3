## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} measure_rows (@var{rows}, @var{copy_rate})
## Time and check each row, with a line of progress for each.  A row that fails
## keeps the reason, and the rest go on.
## @end deftypefn

function rows = measure_rows (rows, copy_rate)

  for k = 1:numel (rows)
    printf ("[%d/%d] %s: %s ... ", k, numel (rows), rows(k).group, rows(k).name);
    fflush (stdout);
    started = tic ();
    try
      rows(k) = measure (rows(k), copy_rate);
    catch failure
      rows(k).failure = failure.message;
    end_try_catch
    cells = judge_row (rows(k), rows)(2:end);
    printf ("%s (%.1f s)\n", strjoin (cells(! cellfun ("isempty", cells)), " | "),
            toc (started));
  endfor

endfunction

function row = measure (row, copy_rate)

  job = feval (row.setup{:});
  calls = 1;
  if (isfield (job, "calls"))
    calls = job.calls;
  endif

  [seconds, result] = median_time (job.run, 1);
  if (isfield (job, "octave"))
    [octave_seconds, expected] = median_time (job.octave, 0.1);
    row.peer_seconds.Octave = octave_seconds / calls;
  endif

  if (isfield (job, "check"))
    right = isequal (gather (job.check (result)), true);
  else
    right = bench_close (result, expected);
  endif
  if (! right)
    error ("wrong result");
  endif

  row.seconds = seconds / calls;
  if (isfield (job, "bytes"))
    row.copy_share = job.bytes / row.seconds / copy_rate;
  endif

endfunction
