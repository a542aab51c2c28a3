## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{X} =} solve (@var{K}, @var{B}, @var{on_left})
## @code{@var{K} \ @var{B}}, or @code{@var{B} / @var{K}}, for sizes that fit.
## @end deftypefn

function X = solve (K, B, on_left)

  if (! all (K.dims))
    X = multiply (K', B, on_left);
    return;
  endif
  [is_done, X] = __gpulinalg__ ("kron_divide", merge (on_left, "mrdivide", "mldivide"), K, B, on_left);
  if (! is_done)
    refuse (merge (on_left, "operator /", "operator \\"),
            ["K is no Kronecker sum, sum of two products, or other sum with at most two different ", ...
             "square factors in each place; use pcg, gmres or full (K)"]);
  endif
  X = X{1};

endfunction
