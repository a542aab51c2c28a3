## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{G} =} bench_device (@var{m}, @var{n})
## @deftypefnx {} {@var{G} =} bench_device (@var{m}, @var{n}, @var{type}, @var{seed})
## A gpuArray that is uniform on (-0.5, 0.5).  @var{type}
## is @qcode{"double"}, @qcode{"single"} or @qcode{"complex"}.
## @end deftypefn

function G = bench_device (m, n, type = "double", seed = 0)

  gpurng (seed);
  G = rand (m, n, "gpuArray") - 0.5;
  switch (type)
    case "double"
    case "single"
      G = single (G);
    case "complex"
      G = complex (G, rand (m, n, "gpuArray") - 0.5);
    otherwise
      error ("bench_device: unknown TYPE '%s'", type);
  endswitch

endfunction
