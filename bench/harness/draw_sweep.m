## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{lines} =} draw_sweep (@var{folder}, @var{rows})
## Draw the sweep's speed-ups in @file{sweep.svg}, and return Markdown that shows
## it and says from which size the GPU stays ahead.  The SVG is written
## directly, because GPU hosts often have no graphics toolkit.
## @end deftypefn

function lines = draw_sweep (folder, rows)

  places = vertcat (rows.curve);
  titles = unique (places(:,1), "stable");
  octave_seconds = arrayfun (@(row) row.peer_seconds.Octave, rows);
  speedups = octave_seconds ./ [rows.seconds; rows.host_seconds];
  decades = floor (log10 (min ([speedups(:); 0.5]))):ceil (log10 (max ([speedups(:); 2])));

  [width, height] = deal (260 * numel (titles), 320);
  svg = {sprintf(['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" ', ...
                  'font-family="sans-serif" font-size="12">'], width, height), ...
         '<rect width="100%" height="100%" fill="white"/>', ...
         label(10, 18, "start", "Speed over Octave's", "black"), ...
         label(10, 36, "start", "device operands", colour (1)), ...
         label(130, 36, "start", "host operands", colour (2))};
  lines = {"| The GPU is ahead from | Device operands | Host operands |", "|---|--:|--:|"};
  for k = 1:numel (titles)
    mine = strcmp (places(:,1), titles{k});
    n = [places{mine,2}];
    svg = [svg, {sprintf('<g transform="translate(%d 0)">', 260 * (k - 1))}, ...
           panel(titles{k}, n, speedups(:,mine), decades), {"</g>"}];
    lines{end+1} = sprintf ("| %s | %s | %s |", titles{k}, break_even (n, speedups(1,mine)),
                            break_even (n, speedups(2,mine)));
  endfor

  write_lines (fullfile (folder, "sweep.svg"), [svg, {"</svg>"}]);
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

  svg = {label((left + right) / 2, top - 12, "middle", title, "black"), ...
         label((left + right) / 2, bottom + 32, "middle", "n", "black")};
  for decade = decades
    svg{end+1} = sprintf ('<path d="M%d %.1fH%d" stroke="%s"/>', left, y (decade), right,
                          merge (decade == 0, "black", "#ddd"));
    svg{end+1} = label (left - 6, y (decade) + 4, "end", sprintf ("%gx", 10^decade), "#555");
  endfor
  for k = numel (n):-2:1
    svg{end+1} = label (x(k), bottom + 16, "middle", abbreviated (n(k)), "#555");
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

function element = label (x, y, anchor, text, fill)

  element = sprintf ('<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s">%s</text>',
                     x, y, anchor, fill, text);

endfunction

function code = colour (series)

  code = {"#0072b2", "#d55e00"}{series};

endfunction
