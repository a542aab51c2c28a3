## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{z} =} __probe_vector__ (@var{A})
## A real column for @var{A} to act on, in its place, that behaves as a random one
## with entries of variance 1.  It leaves the generators alone.
## @end deftypefn

function z = __probe_vector__ (A)

  place = merge (isgpuarray (A), {"gpuArray"}, {});
  z = sqrt (2) * sin (cumsum (ones (rows (A), 1, place{:})) .^ 2);

endfunction
