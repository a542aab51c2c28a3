## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{args} =} gather_arguments (@var{args})
## Gather the gpuArrays in a cell of arguments, and in a struct of options at its end.
## @end deftypefn

function args = gather_arguments (args)

  [args{:}] = gather (args{:});
  if (isstruct (args{end}) && isscalar (args{end}))
    args{end} = structfun (@gather, args{end}, "UniformOutput", false);
  endif

endfunction
