## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{S} =} selection (@var{index}, @var{order})
## The columns @var{index} of the identity, as a sparse matrix in their place.
## @end deftypefn

function S = selection (index, order)

  index = double (index(:));
  S = sparse (index, cumsum (ones (size (index), "like", index)), 1, order, numel (index));

endfunction
