## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} measure_on_cpu (@var{rows}, @var{small})
## Measure rows in a second Octave, because the back end and the BLAS's thread
## count are fixed once they have been used.
## @end deftypefn

function rows = measure_on_cpu (rows, small)

  if (isempty (rows))
    return;
  endif

  file = tempname ();
  folders = path ();
  names = {rows.name};
  save ("-binary", file, "folders", "names", "small");
  program = ['file = getenv ("BENCH_FILE"); load (file); path (folders);', ...
             'rows = all_rows (small);', ...
             'rows = rows(strcmp ({rows.group}, "cpu") & ismember ({rows.name}, names));', ...
             'found = rmfield (measure_rows (rows, NaN), "setup");', ...
             'save ("-binary", file, "found");'];
  unwind_protect
    setenv ("BENCH_FILE", file);
    setenv ("BENCH_OCTAVE", fullfile (OCTAVE_EXEC_HOME (), "bin", "octave-cli"));
    [status, progress] = system ([
      "GPULINALG_BACKEND=cpu OMP_NUM_THREADS=2 OMP_THREAD_LIMIT=2 OPENBLAS_NUM_THREADS=2 ", ...
      "\"$BENCH_OCTAVE\" --norc --no-history --quiet --eval '", program, "'"]);
    puts (progress);
    if (status == 0)
      [found, setups] = deal (load (file).found, {rows.setup});
      [found.setup] = setups{:};
      rows = orderfields (found, rows);
    else
      [rows.failure] = deal (sprintf ("the second Octave ended with status %d", status));
    endif
  unwind_protect_cleanup
    unlink (file);
  end_unwind_protect

endfunction
