## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{output} =} with_consumer_tuning (@var{code}, @var{settings})
## Run @var{code} as @code{run_child} does, with the choices of a consumer card
## and the fallback made an error.
## @end deftypefn

function output = with_consumer_tuning (code, settings = "")
  output = run_child ([{"warning ('error', 'gpulinalg:host-fallback');"
                        "rand ('state', 1); randn ('state', 1);"}; cellstr(code)],
                      ["GPULINALG_TUNING=Consumer GPULINALG_GEMM= ", settings]);
endfunction
