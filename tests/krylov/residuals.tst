## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## pcg, bicgstab and gmres report the true residual of the x that they return.

## Each solver's flag, after checking its other outputs against its x.
%!function [flags, relres] = honest_flags (A, b, tol, maxit, M = [])
%!  guard = silence_warnings ();
%!  warning ("error", "gpulinalg:host-fallback");
%!  [G, g] = deal (gpuArray (A), gpuArray (b));
%!  for k = 1:3
%!    weigh = @(r) r;
%!    if (k < 3)
%!      [x, flags(k), relres(k), iter, resvec] = {@pcg, @bicgstab}{k} (G, g, tol, maxit, M);
%!      step = k * iter;
%!    else
%!      restart = min (maxit, rows (b));
%!      [x, flags(k), relres(k), iter, resvec] = gmres (G, g, restart, tol, maxit, M);
%!      step = max (iter(1) - 1, 0) * restart + iter(2);
%!      if (! isempty (M))
%!        weigh = @(r) M \ r;
%!      endif
%!    endif
%!    b_norm = double (gather (norm (weigh (g))));
%!    assert (relres(k), double (gather (norm (weigh (g - G * x)))) / b_norm, -1e-3);
%!    assert (resvec(step+1) / b_norm, relres(k), -1e-3);
%!    assert (flags(k) == 0, relres(k) <= tol);
%!    assert (relres(k) <= 1.001);
%!    in_double = norm (weigh (double (b) - double (A) * double (gather (x)))) / b_norm;
%!    assert (flags(k) != 0 || in_double <= 10 * tol);
%!  endfor
%!endfunction

## The system in each type.  A unitary diagonal makes it complex, and keeps its spectrum.
%!function systems = in_all_types (make)
%!  systems = {};
%!  for type = {"double", "single"}
%!    [A, b] = make (type{1});
%!    u = exp (1i * (1:rows (b))');
%!    Z = triu (u .* A .* u', 1);
%!    Z += Z' + diag (diag (A));
%!    systems(:,end+(1:2)) = cellfun (@(X) cast (X, type{1}), {A, Z; b, u .* b},
%!                                    "UniformOutput", false);
%!  endfor
%!endfunction

%!shared T, W, b
%! T = full (gallery ("tridiag", 12));
%! W = T + 2 * eye (12);
%! b = 1 + sin (1:12)';

%!testif ; canUseGPU () # the estimates fall far below what single precision can reach
%! A = single (full (gallery ("tridiag", 100)));
%! c = single (1 + sin (1:100)');
%! [x, flag, relres] = gmres (gpuArray (A), c, [], [], 100);
%! assert (flag != 0);
%! assert (log10 (relres), log10 (norm (c - double (A) * double (gather (x))) / norm (c)), 1);

%!testif ; canUseGPU () # an unreachable tolerance ends in stagnation, long before the limit
%! for system = in_all_types (@(type) deal (T - 0.057 * eye (12), b))
%!   unit = eps (class (system{1}));
%!   [flags, relres] = honest_flags (system{:}, 2 * unit, 1000);
%!   assert (flags, [3, 3, 3]);
%!   assert (relres < 1e5 * unit);
%! endfor

%!testif ; canUseGPU () # a distant x0 spoils the recurrence, and a restart from the true residual corrects it
%! x0 = 1e12 * cos (1:12)';
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for solver = {@pcg, @bicgstab, @(A, b, varargin) gmres(A, b, 12, varargin{:})}
%!   [x, flag] = solver{1} (gpuArray (W), b, 1e-10, 100, [], [], x0);
%!   assert (flag, 0);
%!   assert (norm (b - W * gather (x)) <= 1.01e-10 * norm (b));
%! endfor
%! [~, ~, ~, ~, resvec, eigest] = pcg (gpuArray (W), b, 1e-10, 100, [], [], x0);
%! assert (resvec(end,2), resvec(end,1), 1e-12);
%! assert (eigest, eig (W)([1, end])', -0.05);

%!testif ; canUseGPU () # graded and offset systems, and the ends of the range, that all can solve
%! D = diag (logspace (0, 6, 12));
%! for make = {@(type) deal (W, b + 1e6), @(type) deal (W + 100, b), ...
%!             @(type) deal (W * realmin (type) ^ 0.4, b), @(type) deal (W, b * realmax (type) ^ 0.4)}
%!   for system = in_all_types (make{1})
%!     assert (honest_flags (system{:}, sqrt (eps (class (system{1}))), 40), [0, 0, 0]);
%!   endfor
%! endfor
%! for system = in_all_types (@(type) deal (D * W * D, D * D * b))
%!   assert (honest_flags (system{:}, 1e-4, 40, diag (diag (system{1}))), [0, 0, 0]);
%! endfor

%!testif ; canUseGPU () # steps that correct only the small entries of x are no stagnation
%! A = full (gallery ("tridiag", 40));
%! A(1,1) = A(40,40) = 1e12;
%! for shift = 0:3
%!   assert (nthargout (2, @pcg, gpuArray (A), 1 + sin (shift + (1:40))', 1e-6, 400), 0);
%! endfor

%!testif ; canUseGPU () # singular systems with no solution, and nearly singular ones
%! N = T - diag ([1, zeros(1, 10), 1]);
%! for make = {@(type) deal (N, b), @(type) deal (diag (0:11), b), @(type) deal (zeros (12), b), ...
%!             @(type) deal (N + 20 * eps (type) * eye (12), b), @(type) deal (hilb (12), b)}
%!   for system = in_all_types (make{1})
%!     assert (honest_flags (system{:}, 1e-6, 6) != 0);
%!   endfor
%! endfor

%!testif ; canUseGPU () # where inner products leave the range, only gmres need succeed
%! for make = {@(type) deal (W, b * realmin (type) * 1e10), @(type) deal (W, b * (realmax (type) / 1e3)), ...
%!             @(type) deal (W * realmin (type) * 1e5, b), @(type) deal (W * (realmax (type) / 1e5), b)}
%!   for system = in_all_types (make{1})
%!     assert (honest_flags (system{:}, 1e-3, 12)(3), 0);
%!   endfor
%! endfor

%!test # a norm of b that overflows
%! for solver = {@pcg, @bicgstab, @(A, b, varargin) gmres(A, b, [], varargin{:})}
%!   c = repmat (realmax / 2, 12, 1);
%!   assert (nthargout (2, solver{1}, gpuArray (eye (12)), c, [], [], [], [], 0.99 * c) != 0);
%! endfor

%!test # the check costs one product
%! for solver = {@pcg, @bicgstab, @(A, b, varargin) gmres(A, b, [], varargin{:})}
%!   output = evalc (["[~, flag, ~, ~, resvec] = ", ...
%!                    "solver{1} (@(x) W * x * (puts ('*') >= 0), gpuArray (b), 1e-4, 12);"]);
%!   assert ([flag, nnz(output == "*")], [0, numel(resvec) + 1]);
%! endfor
