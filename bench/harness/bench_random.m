## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{A} =} bench_random (@var{m}, @var{n})
## @deftypefnx {} {@var{A} =} bench_random (@var{m}, @var{n}, @var{seed})
## An @var{m} by @var{n} host matrix, uniform on (-0.5, 0.5), for a @var{seed}
## from 0 to 15.  It is a slice of one shared pool, so it costs no time.
## @end deftypefn

function A = bench_random (m, n, seed = 0)

  persistent pool = [];

  spacing = 4098;
  needed = m * n + 15 * spacing;
  if (numel (pool) < needed)
    rand ("state", 1);
    pool = rand (needed, 1);
    pool -= 0.5;
  endif
  first = seed * spacing + 1;
  last = first + m * n - 1;
  A = reshape (pool(first:last), m, n);

endfunction
