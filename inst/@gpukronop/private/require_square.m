## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} require_square (@var{caller}, @var{K})
## Raise Octave's error for a matrix that is not square.
## @end deftypefn

function require_square (caller, K)

  if (! issquare (K))
    error ("%s: A must be a square matrix", caller);
  endif

endfunction
