## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{factors} =} placed (@var{factors}, @var{on_device})
## The factors of all terms, uploaded if @var{on_device} is true.
## @end deftypefn

function factors = placed (factors, on_device)

  all_factors = [factors{:}];
  if (on_device && ! all (cellfun ("isclass", all_factors, "gpuArray")
                          | cellfun ("isclass", all_factors, "int64")))
    factors = map_factors (@gpuArray, factors);
  endif

endfunction
