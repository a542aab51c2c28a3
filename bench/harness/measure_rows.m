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

  held = __gpulinalg__ ("live_bytes");
  __gpulinalg__ ("peak_bytes");
  [seconds, results{1}] = median_time (job.run, 1, ! any (strcmp (row.group, {"host", "cpu"})));
  row.peak_bytes = __gpulinalg__ ("peak_bytes") - held;
  row.result_bytes = sizeof (results{1});
  if (isfield (job, "result_bytes"))
    row.result_bytes = job.result_bytes;
  endif
  if (isfield (job, "octave_seconds"))
    row.peer_seconds.Octave = job.octave_seconds;
  endif
  if (isfield (job, "on_host"))
    [row.host_seconds, results{2}] = median_time (job.on_host, 1, false);
  endif
  if (isfield (job, "octave"))
    [octave_seconds, expected] = median_time (job.octave, 0.1, false);
    row.peer_seconds.Octave = octave_seconds / calls;
  endif

  if (! isfield (job, "check"))
    job.check = @(result) bench_close (result, expected);
  endif
  for result = results
    if (! isequal (gather (job.check (result{1})), true))
      error ("wrong result");
    endif
  endfor

  row.seconds = seconds / calls;
  if (isfield (job, "bytes"))
    row.copy_share = job.bytes / row.seconds / copy_rate;
  endif

endfunction
