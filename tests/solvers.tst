## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Octave's own iterative solvers, given device operands.

%!shared A, C, x
%! n = 40;
%! e = ones (n, 1);
%! A = spdiags ([-e, 4 * e, -e], -1:1, n, n);
%! C = A + spdiags (e / 2, 2, n, n);
%! x = cos (1:n)';

%!function assert_solves (solver, A, x, varargin)
%!  [solution, flag] = solver (A, varargin{:});
%!  assert (flag, 0);
%!  assert (gather (solution), x, 1e-8);
%!endfunction

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! L = gpuArray (ichol (A));
%! G = gpuArray (A);
%! b = gpuArray (A * x);
%! assert_solves (@pcg, G, x, b, 1e-10, 40);
%! assert_solves (@pcg, G, x, A * x, 1e-10, 40, L, L');
%! assert_solves (@pcg, @(v) G * v, x, b, 1e-10, 40, @(v) L' \ (L \ v));

%!test
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for M = {C, full(C) + 1i * eye(40)}
%!   G = gpuArray (M{1});
%!   b = gpuArray (M{1} * x);
%!   assert_solves (@bicgstab, G, x, b, 1e-10, 40, gpuArray (tril (M{1})));
%!   assert_solves (@bicgstab, @(v) G * v, x, b, 1e-10, 40);
%! endfor

## Octave's gmres keeps its basis on the host, so only the operator and the
## preconditioner can be held to the device.
%!function y = without_fallback (f, varargin)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  y = f (varargin{:});
%!endfunction

%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for M = {C, full(C) + 1i * eye(40)}
%!   G = gpuArray (M{1});
%!   L = gpuArray (tril (M{1}));
%!   b = gpuArray (M{1} * x);
%!   assert_solves (@gmres, G, x, b, 10, 1e-10, 10, L, gpuArray (speye (40)));
%!   assert_solves (@gmres, @(v) without_fallback (@mtimes, G, v), x, b, 10, 1e-10, 10,
%!                  @(v) without_fallback (@mldivide, L, v));
%! endfor

## Only scalars come back while pcg runs.
%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for form = {@full, @sparse}
%!   G = gpuArray (form{1} (A));
%!   M = gpuArray (form{1} (tril (A) / 2));
%!   b = gpuArray (A * x);
%!   [bytes, count] = downloaded_by (@() nthargout (1:2, @pcg, G, b, 1e-10, 40, M, M'));
%!   assert (count > 0);
%!   assert (bytes <= 8 * count);
%!   assert_solves (@pcg, G, x, b, 1e-10, 40, M, M');
%! endfor
