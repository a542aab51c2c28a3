## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} refuse (@var{caller}, @var{text})
## Raise the error for what an operator's structure does not give.
## @end deftypefn

function refuse (caller, text)
  error ("gpulinalg:not-structured", "%s: %s", caller, text);
endfunction
