## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{cells} =} judge_row (@var{row}, @var{rows})
## The texts that report a row: name, time, peak memory, peers, what was
## reached, target and verdict.
## A target whose peer is absent is neither met nor missed.
## @end deftypefn

function cells = judge_row (row, rows)

  if (! isempty (row.failure))
    reason = regexprep (row.failure, '[|\n]', " ");
    cells = {row.name, "", "", "", "", "", ["FAILED: " reason]};
    return;
  endif

  peers = {};
  fastest = NaN;
  for [seconds, library] = row.peer_seconds
    peers{end+1} = [library " " duration(seconds)];
    fastest = min (fastest, seconds);
  endfor
  speedup = fastest / row.seconds;

  reached = targets = {};
  margins = [];
  if (! isnan (speedup))
    reached{end+1} = [digits(speedup) "x"];
  endif
  if (! isnan (row.host_seconds))
    reached{end+1} = [digits(fastest / row.host_seconds) "x with host operands"];
  endif
  if (! isnan (row.copy_share))
    reached{end+1} = sprintf ("share %d%%", floor (100 * row.copy_share));
  endif
  if (! isempty (row.speedup))
    targets{end+1} = sprintf (">= %.3gx", row.speedup);
    margins(end+1) = speedup / row.speedup;
  endif
  if (! isempty (row.share))
    targets{end+1} = sprintf ("share >= %g%%", 100 * row.share);
    margins(end+1) = row.copy_share / row.share;
  endif
  if (! isempty (row.within))
    [factor, name] = row.within{:};
    other = rows(strcmp ({rows.name}, name) & strcmp ({rows.group}, row.group));
    ratio = row.seconds / other.seconds;
    factor = max ([factor, 1 + row.or_longer_by / other.seconds]);
    reached{end+1} = [digits(ratio) " times as long"];
    targets{end+1} = sprintf ("at most %.3g times as long as %s", factor, name);
    margins(end+1) = factor / ratio;
  endif
  if (! isempty (row.memory_within))
    ratio = row.peak_bytes / other.peak_bytes;
    reached{end+1} = [digits(ratio) " times the memory"];
    targets{end+1} = sprintf ("at most %.3g times its memory", row.memory_within);
    margins(end+1) = row.memory_within / ratio;
  endif
  if (! isempty (row.extra_memory))
    extra = max (row.peak_bytes - row.result_bytes, 0);
    reached{end+1} = sprintf ("work space %.0f%%", 100 * extra / row.result_bytes);
    targets{end+1} = sprintf ("work space <= %g%% of the result", 100 * row.extra_memory);
    margins(end+1) = (row.extra_memory * row.result_bytes + 1e6) / extra;
  endif
  if (! isempty (row.limit))
    targets{end+1} = ["<= " duration(row.limit)];
    margins(end+1) = row.limit / row.seconds;
  endif

  cells = {row.name, duration(row.seconds), sprintf("%.0f MB", row.peak_bytes / 1e6), ...
           strjoin(peers, ", "), strjoin(reached, ", "), strjoin(targets, ", "), ...
           verdict(margins)};

endfunction

function text = verdict (margins)

  if (isempty (margins))
    text = "";
  elseif (any (margins < 1))
    text = "missed";
  elseif (any (isnan (margins)))
    text = "no peer";
  else
    text = "met";
  endif

endfunction

function text = duration (seconds)

  if (seconds < 1e-4)
    text = [digits(seconds * 1e6) " us"];
  elseif (seconds < 1)
    text = [digits(seconds * 1e3) " ms"];
  else
    text = [digits(seconds) " s"];
  endif

endfunction

## Three significant digits, and never an exponent.
function text = digits (x)

  text = sprintf ("%.*f", min (6, max (0, 2 - floor (log10 (x)))), x);

endfunction
