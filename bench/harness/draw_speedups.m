## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{lines} =} draw_speedups (@var{folder}, @var{rows})
## Draw in @file{speedups.svg} how much faster than Octave each of @var{rows} is,
## and return Markdown that shows it.
## @end deftypefn

function lines = draw_speedups (folder, rows)

  speedups = arrayfun (@(row) row.peer_seconds.Octave / row.seconds, rows);
  decades = min (0, floor (log10 (min (speedups)))):ceil (log10 (max ([speedups, 2])));
  [left, right, top, pitch] = deal (290, 690, 46, 19);
  bottom = top + pitch * numel (rows);
  x = @(speedup) left + (right - left) * (log10 (speedup) - decades(1)) / (numel (decades) - 1);
  colours = struct ("host", "#d55e00", "script", "#0072b2");

  svg = {svg_label(10, 18, "start", ["Speed over plain Octave's, on " gpuDevice().Name]), ...
         svg_label(10, 36, "start", "one call, with its transfers", colours.host), ...
         svg_label(190, 36, "start", "a whole script on gpuArrays", colours.script)};
  for speedup = 10 .^ decades
    svg(end+(1:2)) = {sprintf('<path d="M%.1f %dV%d" stroke="#ddd"/>', x (speedup), top, bottom), ...
                      svg_label(x (speedup), bottom + 14, "middle", sprintf ("%gx", speedup), "#555")};
  endfor
  for k = 1:numel (rows)
    [y, tip] = deal (top + pitch * (k - 0.5), x (speedups(k)));
    svg(end+(1:3)) = {svg_label(left - 8, y + 4, "end", regexprep (rows(k).name, ', scale \d+', "")), ...
                      sprintf('<path d="M%.1f %.1fH%.1f" stroke="%s" stroke-width="13"/>', x (1), y, tip,
                              colours.(rows(k).group)), ...
                      svg_label(max (tip, x (1)) + 4, y + 4, "start", sprintf ("%.3gx", speedups(k)))};
  endfor

  write_svg (fullfile (folder, "speedups.svg"), right + 40, bottom + 22, svg);
  lines = {"![Speed over plain Octave's](speedups.svg)"};

endfunction
