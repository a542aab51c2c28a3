## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{x} =} gather_argument (@var{x})
## Gather a gpuArray, or those in a struct of options.
## @end deftypefn

function x = gather_argument (x)

  if (isgpuarray (x))
    x = gather (x);
  elseif (isstruct (x) && isscalar (x))
    x = structfun (@gather_argument, x, "UniformOutput", false);
  endif

endfunction
