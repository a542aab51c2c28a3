## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} all_rows (@var{small})
## The rows of every file in @file{bench/cases}, group by group.
## @end deftypefn

function rows = all_rows (small)

  folder = fullfile (fileparts (fileparts (mfilename ("fullpath"))), "cases");
  addpath (folder);
  rows = [];
  for file = regexp (readdir (folder)', '^\w+_rows(?=\.m$)', "match", "once")
    if (! isempty (file{1}))
      rows = [rows, feval(file{1}, small)];
    endif
  endfor
  [~, rank] = ismember ({rows.group}, bench_groups ()(:,1));
  [~, order] = sort (rank);
  rows = rows(order);

endfunction
