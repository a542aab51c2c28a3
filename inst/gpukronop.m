## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## This file has the demo and tests of @gpukronop/gpukronop.m, since "demo" and
## "test" do not look in class folders.  A handle finds it too, whereas a call by
## name finds that constructor.

function K = gpukronop (varargin)

  K = gpukronop (varargin{:});

endfunction

%!demo
%! ## A million unknowns.  The matrix would take eight terabytes.
%! A = gpuArray (gallery ("kms", 100, 0.5));
%! K = gpukronop (A, A, A)
%! b = ones (1e6, 1);
%! residual = norm (K * (K \ b) - b)

%!assert (gpukronop ([1, 2; 3, 4], [1; 10]) * [1; 1], [3; 30; 7; 70])
%!assert (full (gpukronop (1:2, [1; -1], 1:3)), kron (1:2, [1; -1], 1:3))
%!assert (isgpuarray (gpukronop (gpuArray (eye (2)), 3) * [1; 2]))

%!error <gpukronop: argument 2 must be numeric or logical, not cell> gpukronop (1, {2})
%!error id=gpulinalg:too-large gpukronop (sparse (2^40, 1), sparse (2^40, 1))
%!error id=gpulinalg:not-structured gpukronop (magic (3), magic (3)) + 1
