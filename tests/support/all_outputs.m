## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{column} =} all_outputs (@var{n}, @var{f}, @dots{})
## The sizes and entries of the first @var{n} outputs of @var{f} in one column,
## so that a check of one result sees them all.
## @end deftypefn

function column = all_outputs (n, f, varargin)

  [outputs{1:n}] = f (varargin{:});
  on_device = cellfun (@isgpuarray, outputs);
  assert (on_device == on_device(1));
  parts = cellfun (@(x) [size(x)'; x(:)], outputs, "UniformOutput", false);
  column = vertcat (parts{:});

endfunction
