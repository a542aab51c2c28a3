## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{lines} =} draw_sweep (@var{folder}, @var{rows})
## Draw the sweep's speed-ups in @file{sweep.svg}, and return Markdown that shows
## it and says from which size the GPU stays ahead.
## @end deftypefn

function lines = draw_sweep (folder, rows)

  places = vertcat (rows.curve);
  titles = unique (places(:,1), "stable");
  octave_seconds = arrayfun (@(row) row.peer_seconds.Octave, rows);
  speedups = octave_seconds ./ [rows.seconds; rows.host_seconds];
  decades = floor (log10 (min ([speedups(:); 0.5]))):ceil (log10 (max ([speedups(:); 2])));

  [width, height] = deal (260 * numel (titles), 320);
  svg = {svg_label(10, 18, "start", "Speed over Octave's"), ...
         svg_label(10, 36, "start", "device operands", colour (1)), ...
         svg_label(130, 36, "start", "host operands", colour (2))};
  lines = {"| The GPU is ahead from | Device operands | Host operands |", "|---|--:|--:|"};
  for k = 1:numel (titles)
    mine = strcmp (places(:,1), titles{k});
    n = [places{mine,2}];
    svg = [svg, {sprintf('<g transform="translate(%d 0)">', 260 * (k - 1))}, ...
           panel(titles{k}, n, speedups(:,mine), decades), {"</g>"}];
    lines{end+1} = sprintf ("| %s | %s | %s |", titles{k}, break_even (n, speedups(1,mine)),
                            break_even (n, speedups(2,mine)));
  endfor

  write_svg (fullfile (folder, "sweep.svg"), width, height, svg);
  lines = [lines, {"", "![Speed over Octave's, by size](sweep.svg)"}];

endfunction

function text = break_even (n, speedups)

  last_loss = max ([0, find(speedups < 1)]);
  if (last_loss == numel (n))
    text = sprintf ("not by n = %d", n(end));
  else
    text = sprintf ("n = %d", n(last_loss + 1));
  endif

endfunction

## Both axes are logarithmic.
function svg = panel (title, n, speedups, decades)

  [left, right, top, bottom] = deal (55, 235, 75, 285);
  x = left + (right - left) * log (n / n(1)) / log (max (n(end) / n(1), 2));
  y = @(decade) bottom - (bottom - top) * (decade - decades(1)) / (numel (decades) - 1);

  svg = {svg_label((left + right) / 2, top - 12, "middle", title), ...
         svg_label((left + right) / 2, bottom + 32, "middle", "n")};
  for decade = decades
    svg{end+1} = sprintf ('<path d="M%d %.1fH%d" stroke="%s"/>', left, y (decade), right,
                          merge (decade == 0, "black", "#ddd"));
    svg{end+1} = svg_label (left - 6, y (decade) + 4, "end", sprintf ("%gx", 10^decade), "#555");
  endfor
  for k = numel (n):-2:1
    svg{end+1} = svg_label (x(k), bottom + 16, "middle", abbreviated (n(k)), "#555");
  endfor
  for series = 1:2
    points = sprintf ("%.1f,%.1f ", [x; y(log10 (speedups(series,:)))]);
    svg{end+1} = sprintf ('<polyline points="%s" fill="none" stroke="%s" stroke-width="2.5"/>',
                          strtrim (points), colour (series));
  endfor

endfunction

function text = abbreviated (n)

  if (n < 1e4)
    text = sprintf ("%d", n);
  elseif (n < 2^20)
    text = sprintf ("%gK", n / 2^10);
  else
    text = sprintf ("%gM", n / 2^20);
  endif

endfunction

function code = colour (series)

  code = {"#0072b2", "#d55e00"}{series};

endfunction
