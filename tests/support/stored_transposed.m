## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{G} =} stored_transposed (@var{A})
## A gpuArray equal to @var{A} that is a view of its adjoint, so that it has the
## other stored orientation and, if complex, conjugated values.
## @end deftypefn

function G = stored_transposed (A)

  G = gpuArray (A')';

endfunction
