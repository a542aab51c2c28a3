## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{z} =} __probe_vector__ (@var{A})
## A double column for @var{A} to act on, in its place, whose entries have irregular
## signs and moduli from 1 to 2.  It leaves the random generators alone.
## @end deftypefn

function z = __probe_vector__ (A)

  place = merge (isgpuarray (A), {"gpuArray"}, {});
  z = sin (cumsum (ones (columns (A), 1, place{:})) .^ 2);
  z += sign (z);

endfunction
