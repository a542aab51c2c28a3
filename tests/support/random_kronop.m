## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{K}, @var{F}, @var{factors}] =} random_kronop (@var{m}, @var{n}, @var{shape})
## A product of @code{random_factor}s of these sizes, each passed through the
## function @var{shape}, and the matrix that it stands for.  Its type and place
## are random.
## @end deftypefn

function [K, F, factors] = random_kronop (m, n, shape = @(A) A)

  types = merge (rand (size (m)) < 1 / numel (m), randi (4, size (m)), 1);
  factors = arrayfun (@(varargin) shape (random_factor (varargin{:})), m, n, types,
                      "UniformOutput", false);
  F = formed_kron (factors{:});
  if (rand () < 0.6)
    k = randi (numel (m));
    factors{k} = gpuArray (factors{k});
  endif
  K = gpukronop (factors{:});

endfunction
