## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{values} =} gather_together (@var{x}, @dots{})
## Return scalars and columns as one host column of doubles, with one
## synchronisation.
## Brackets would synchronise for each complex one, to ask whether it is real.
## @end deftypefn

function values = gather_together (varargin)

  values = double (gather (vertcat (varargin{:})));

endfunction
