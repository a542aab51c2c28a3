## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} empty_pool ()
## Make the pool give back its idle blocks, by asking for the whole card.
## @end deftypefn

function empty_pool ()

  persistent like = gpuArray (1);
  entries = floor (gpuDevice ().TotalMemory / 8);
  fail ("ones (entries, 1, 'like', like)", "out of GPU memory");

endfunction
