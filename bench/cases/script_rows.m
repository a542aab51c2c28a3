## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} script_rows (@var{small})
## Whole scripts of the form @code{r = name (put, get, scale)}, from
## @file{bench/scripts} or the folder that @env{GPULINALG_WORKLOADS} names.
## Each runs with @code{gpuArray} and @code{gather}, and in plain Octave with two
## functions that do nothing.
## @end deftypefn

function rows = script_rows (small)

  speedups = struct ("lindblad_chain", 30, "gp_regression", 5, "reordered_pcg", 1.5,
                     "gp_grid", 5, "fast_poisson", 8, "sparse_fem", 6, "builtin_krylov", 3.5,
                     "topopt_heat", 8, "qaoa_maxcut", 40);
  scale = merge (small || ! canUseGPU (), 1, 4);
  folder = getenv ("GPULINALG_WORKLOADS");

  rows = [];
  if (isempty (folder))
    folder = fullfile (fileparts (mfilename ("fullpath")), "..", "scripts");
  elseif (! isfolder (folder))
    error ("benchmark: GPULINALG_WORKLOADS is '%s', which is not a folder", folder);
  endif
  for name = regexp (readdir (folder)', '^\w+(?=\.m$)', "match", "once")
    if (! isempty (name{1}))
      row = bench_row ("script", sprintf ("%s, scale %d", name{1}, scale),
                       {@script_job, folder, name{1}, scale});
      if (scale == 4 && isfield (speedups, name{1}))
        row.speedup = speedups.(name{1});
      endif
      rows = [rows, row];
    endif
  endfor

endfunction

function job = script_job (folder, name, scale)

  warning ("off", "gpulinalg:host-fallback", "local");
  addpath (make_absolute_filename (folder));
  feval (name, @gpuArray, @gather, 1);
  job.run = @() feval (name, @gpuArray, @gather, scale);
  job.octave = @() feval (name, @(x) x, @(x) x, scale);

endfunction
