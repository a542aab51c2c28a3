## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} refuse_eigs (@var{reason})
## End the package's @code{eigs}.  Octave's then answers or words the error,
## and @var{reason} is that of the fallback.  For an operator it is the error.
## @end deftypefn

function refuse_eigs (reason)

  error ("gpulinalg:eigs-refused", "%s", reason);

endfunction
