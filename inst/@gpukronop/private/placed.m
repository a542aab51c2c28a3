## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{factors} =} placed (@var{factors}, @var{on_device})
## The factors of all terms, uploaded if @var{on_device} is true.
## @end deftypefn

function factors = placed (factors, on_device)

  for t = find (on_device & true (size (factors)))
    for k = find (! (is_identity (factors{t}) | cellfun ("isclass", factors{t}, "gpuArray")))
      factors{t}{k} = gpuArray (factors{t}{k});
    endfor
  endfor

endfunction
