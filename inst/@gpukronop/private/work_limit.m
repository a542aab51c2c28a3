## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{entries} =} work_limit ()
## The most entries that a method works through, where its result is far smaller.
## @end deftypefn

function entries = work_limit ()
  entries = 2^28;
endfunction
