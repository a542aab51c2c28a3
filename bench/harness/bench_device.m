## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{G} =} bench_device (@var{m}, @var{n})
## @deftypefnx {} {@var{G} =} bench_device (@var{m}, @var{n}, @var{type}, @var{seed})
## @code{bench_random} as a gpuArray, for a @var{seed} from 0 to 7.  @var{type}
## is @qcode{"double"}, @qcode{"single"} or @qcode{"complex"}.
## @end deftypefn

function G = bench_device (m, n, type = "double", seed = 0)

  G = gpuArray (bench_random (m, n, seed));
  switch (type)
    case "double"
    case "single"
      G = single (G);
    case "complex"
      G = complex (G, gpuArray (bench_random (m, n, seed + 8)));
    otherwise
      error ("bench_device: unknown TYPE '%s'", type);
  endswitch

endfunction
