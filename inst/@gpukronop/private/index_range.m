## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{i} =} index_range (@var{K}, @var{first}, @var{last})
## The column @code{(@var{first}:@var{last})'}, in the place of an operator.
## @end deftypefn

function i = index_range (K, first, last)

  if (K.on_device)
    i = gpuArray.colon (first, last)';
  else
    i = (first:last)';
  endif

endfunction
