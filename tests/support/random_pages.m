## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} random_pages (@var{dims}, @var{type})
## @code{random_of_type} for an array of any dimensions.
## @end deftypefn

function A = random_pages (dims, type)

  A = reshape (random_of_type (prod (dims), 1, type), dims);

endfunction
