## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} rows_from (@var{folder}, @dots{})
## Call each function in a folder beside this file with the further arguments,
## and stack the results.
## @end deftypefn

function rows = rows_from (folder, varargin)

  folder = fullfile (fileparts (mfilename ("fullpath")), folder);
  addpath (folder);
  names = strrep (what (folder).m, ".m", "");
  parts = cellfun (@(name) feval (name, varargin{:}), names, "UniformOutput", false);
  rows = vertcat (parts{:});

endfunction
