## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} resident (@var{K})
## An operator of host factors on the device, uploaded only once.
## @end deftypefn

function K = resident (K)

  note = __gpulinalg__ ("recall", K.notes, K.notes, "resident");
  if (! iscell (note))
    note = {placed(K.factors, true), __gpulinalg__("new_shelf")};
    __gpulinalg__ ("remember", K.notes, K.notes, "resident", note);
  endif
  [K.factors, K.notes] = note{:};
  K.on_device = true;

endfunction
