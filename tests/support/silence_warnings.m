## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{guard} =} silence_warnings ()
## Turn all warnings off for as long as @var{guard} exists.
##
## Octave's own @code{warning ("off", "all", "local")} turns every one of them
## on afterwards.
## @end deftypefn

function guard = silence_warnings ()

  states = warning ();
  warning ("off", "all");
  guard = onCleanup (@() restore (states));

endfunction

function restore (states)

  warning ("on", "all");
  warning (states);

endfunction
