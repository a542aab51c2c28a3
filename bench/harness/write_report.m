## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} write_report (@var{folder}, @var{rows}, @var{machine})
## Write @file{results.md}: the hardware, the versions, and a table for each group.
## @end deftypefn

function write_report (folder, rows, machine)

  lines = [{"# Benchmark", ""}, describe(machine)];
  verdicts = {};
  for group = bench_groups ()'
    members = rows(strcmp ({rows.group}, group{1}));
    if (isempty (members))
      continue;
    endif
    lines = [lines, {"", ["## " group{2}], "", ...
                     "| Case | Time | Memory | Peers | Reached | Target | Verdict |", ...
                     "|---|--:|--:|---|---|---|---|"}];
    for row = members
      cells = judge_row (row, rows);
      lines{end+1} = ["| " strjoin(cells, " | ") " |"];
      verdicts{end+1} = strtok (cells{end}, ":");
    endfor
  endfor

  [~] = mkdir (folder);
  against_octave = rows(arrayfun (@(row) isempty (row.failure) && isfield (row.peer_seconds, "Octave"), rows));
  for picture = {@draw_sweep, {"sweep"}; @draw_speedups, {"host", "script"}}'
    shown = against_octave(ismember ({against_octave.group}, picture{2}));
    if (! isempty (shown))
      lines = [lines, {""}, picture{1}(folder, shown)];
    endif
  endfor
  file = fullfile (folder, "results.md");
  write_lines (file, lines);
  count = @(verdict) nnz (strcmp (verdicts, verdict));
  printf ("%d met, %d missed, %d without a peer, %d failed, in %.0f s: %s\n", count ("met"),
          count ("missed"), count ("no peer"), count ("FAILED"), machine.seconds, file);

endfunction

function lines = describe (machine)

  device = gpuDevice ();
  processor = regexp (fileread ("/proc/cpuinfo"), 'model name\s*: ([^\n]*)', "tokens", "once");
  processor = strjoin ([processor, {sprintf("%d cores", nproc ("all"))}], ", ");
  versions = strjoin ([{["Octave " version()], version("-blas")}, machine.peers], "; ");
  lines = {sprintf("- Device: %s, %.0f GB, back end %s", device.Name,
                   device.TotalMemory / 1e9, device.Backend), ...
           ["- Host: " processor], ...
           ["- Software: " versions], ...
           ["- Date: " strftime("%Y-%m-%d", localtime (time ()))]};
  if (! isnan (machine.copy_rate))
    lines{end+1} = sprintf ("- Copy rate: %.0f GB/s, read plus written", machine.copy_rate / 1e9);
  endif
  lines = [lines, {"", ...
    "A time is the whole Octave call, and a `wait` if the result stays on the device. It is", ...
    "the median of 5 calls, or of as many as fill 20 ms, after a warm-up. Past 1 s (0.1 s", ...
    "for plain Octave) it is the better of 2, and past ten times that a single call. The", ...
    "card rests 0.1 s after calls of over 2 ms. Every result is checked.", ...
    "A ratio is against the fastest peer. The share is the bytes that must move", ...
    "per second, over the copy rate. Memory is the most that the back end held beyond the", ...
    "operands, the result included."}];

endfunction
