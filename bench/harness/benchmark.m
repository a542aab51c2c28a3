## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{ok}, @var{rows}] =} benchmark (@var{argument}, @dots{})
## Time the rows of @file{bench/cases} beside their peers, and write the table
## @file{results.md}.
##
## @table @asis
## @item @qcode{"--small"}
## Use tiny sizes, and run the GPU's rows on any back end.  This tests the
## harness; the times mean nothing.
##
## @item @qcode{"--output"}, @var{folder}
## Where to write; by default @file{build/bench}.
##
## @item anything else
## A regular expression.  Only rows whose @qcode{"group: name"} matches one are
## run.  The groups are device, host, cpu, script, growth, shapes and sweep.
## @end table
##
## @var{ok} is false if a result was wrong or a row failed.
## @end deftypefn

function [ok, rows] = benchmark (varargin)

  started = tic ();
  options = parse_options (varargin);
  rows = select_rows (all_rows (options.small), options.selectors);
  groups = {rows.group};
  if (! (canUseGPU () || options.small))
    rows = rows(ismember (groups, {"cpu", "script"}));
  endif
  if (isempty (rows))
    error ("benchmark: no row that this machine can run matches the selectors");
  endif

  [rows, machine] = time_peers (rows, options.small);
  on_cpu = strcmp ({rows.group}, "cpu");
  rows(! on_cpu) = measure_rows (rows(! on_cpu), machine.copy_rate);
  rows(on_cpu) = measure_on_cpu (rows(on_cpu), options.small);
  machine.seconds = toc (started);

  write_report (options.output, rows, machine);
  ok = all (cellfun ("isempty", {rows.failure}));

endfunction

function options = parse_options (words)

  root = fileparts (fileparts (fileparts (mfilename ("fullpath"))));
  options = struct ("small", false, "selectors", {{}},
                    "output", fullfile (root, "build", "bench"));
  while (! isempty (words))
    if (strcmp (words{1}, "--small"))
      options.small = true;
    elseif (strcmp (words{1}, "--output") && numel (words) > 1)
      options.output = words{2};
      words(1) = [];
    elseif (strncmp (words{1}, "--", 2))
      error ("benchmark: '%s' is neither --small nor --output FOLDER", words{1});
    else
      options.selectors{end+1} = words{1};
    endif
    words(1) = [];
  endwhile

endfunction

## A row that is judged against another causes that one to be run too.
function rows = select_rows (rows, selectors)

  titles = strcat ({rows.group}, {": "}, {rows.name});
  chosen = repmat (isempty (selectors), size (rows));
  for selector = selectors
    chosen |= ! cellfun ("isempty", regexpi (titles, selector{1}, "once"));
  endfor
  for k = fliplr (find (! cellfun ("isempty", {rows.within})))
    chosen |= chosen(k) & strcmp (titles, [rows(k).group ": " rows(k).within{2}]);
  endfor
  rows = rows(chosen);

endfunction
