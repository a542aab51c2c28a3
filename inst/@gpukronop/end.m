## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{n} =} end (@var{K}, @var{position}, @var{count})
## The last subscript in that position.
## @end deftypefn

function n = end (K, position, count)

  sizes = [K.dims, 1];
  n = merge (count == 1, prod (sizes), sizes(min (position, 3)));

endfunction
