## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{restore} =} use_gemm (@var{word})
## Set @env{GPULINALG_GEMM} to @var{word}, until @var{restore} is cleared.
## @end deftypefn

function restore = use_gemm (word)
  before = getenv ("GPULINALG_GEMM");
  restore = onCleanup (@() setenv ("GPULINALG_GEMM", before));
  setenv ("GPULINALG_GEMM", word);
endfunction
