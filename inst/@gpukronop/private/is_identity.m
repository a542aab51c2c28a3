## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} is_identity (@var{product})
## Which of the factors in a cell are identities.
## @end deftypefn

function tf = is_identity (product)
  tf = cellfun ("isclass", product, "int64");
endfunction
