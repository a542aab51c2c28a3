## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{forms} =} stored_forms (@var{A})
## gpuArrays that all equal @var{A}: as uploaded, as a transposed view, and, if
## it is complex, as an adjoint view.
## @end deftypefn

function forms = stored_forms (A)

  forms = {gpuArray(A), gpuArray(A.').'};
  if (iscomplex (A))
    forms{3} = gpuArray (A')';
  endif

endfunction
