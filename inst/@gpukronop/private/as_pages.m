## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} as_pages (@var{factors})
## Several full square gpuArrays of one modest size and class as the pages of
## one, and otherwise @code{[]}.  Such a factorisation leaves most of the card
## idle, so several take little longer than one.
## @end deftypefn

function A = as_pages (factors)

  A = [];
  if (rows (factors{1}) <= 1024 && __gpulinalg__ ("are_alike", factors))
    A = cat (3, factors{:});
  endif

endfunction
