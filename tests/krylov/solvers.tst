## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## pcg, bicgstab and gmres on device operands, against Octave's own.

## All outputs must be Octave's.  PLACED lists the arguments that are uploaded.
%!function assert_like_octave (solver, placed, varargin)
%!  guard = silence_warnings ();
%!  warning ("error", "gpulinalg:host-fallback");
%!  count = 5 + strcmp (solver, "pcg");
%!  [expected{1:count}] = feval (solver, varargin{:});
%!  varargin(placed) = cellfun (@gpuArray, varargin(placed), "UniformOutput", false);
%!  [observed{1:count}] = feval (solver, varargin{:});
%!  assert (cellfun (@isgpuarray, observed), (1:count) == 1);
%!  assert (observed([2, 4]), expected([2, 4]));
%!  tol = sqrt (eps (class (expected{1})));
%!  assert_same (observed{1}, expected{1}, tol);
%!  assert (observed{3}, double (expected{3}), tol);
%!  cellfun (@(a, b) assert_same (real (a), real (double (b)), tol), observed(5:end), expected(5:end));
%!endfunction

%!function assert_all_like_octave (placed, A, b, tol, maxit, varargin)
%!  assert_like_octave ("pcg", placed, A, b, tol, maxit, varargin{:});
%!  assert_like_octave ("bicgstab", placed, A, b, tol, maxit, varargin{:});
%!  assert_like_octave ("gmres", placed + (placed > 2), A, b, 3, tol, maxit, varargin{:});
%!endfunction

%!shared A, C, Z, b, solvers
%! e = ones (24, 1);
%! A = spdiags ([-e, 8 + cos(1:24)', -e], -1:1, 24, 24);
%! C = A + spdiags (e / 2, 2, 24, 24);
%! Z = A + spdiags ([1i * e, -1i * e], [-3, 3], 24, 24);
%! b = sin (1:24)';
%! solvers = {@pcg, @bicgstab, @(A, b, varargin) gmres(A, b, 4, varargin{:})};

%!test # types and kinds, with any operand on the device
%! assert_all_like_octave (1:2, A, b, [], []);
%! assert_all_like_octave (1, Z, b, 1e-5, 20);
%! assert_all_like_octave (2, full (A), b + 1i, 1e-5, 20);
%! assert_all_like_octave (1:2, single (full (Z)), b, 1e-3, 20);
%! assert_all_like_octave (2, full (A), single (b), 1e-3, 20);
%! assert_all_like_octave (7, A, b, 1e-4, 20, [], [], b / 8);

%!test # preconditioners, functions and their parameters
%! L = ichol (Z);
%! assert_all_like_octave ([1, 5], Z, b, 1e-7, 20, L, L');
%! assert_all_like_octave (6, A, b, 1e-4, 20, [], diag (full (diag (A))));
%! assert_all_like_octave (2, @(x, s) A * x + s * x, b, 1e-4, 20, @(x, s) x / s, @(x, s) x, [], 2);

%!test # the limit, nothing to do, and a preconditioner that is singular or fails
%! assert_all_like_octave (1:2, A, b, 1e-12, 2);
%! assert_all_like_octave (1:2, A, 0 * b, [], [], [], [], b);
%! assert_all_like_octave (1:2, 2 * speye (24), b, [], [], [], [], b / 2);
%! for solver = solvers
%!   for M = {@(x) zeros(24) \ gather(x), @(x) error("no")}
%!     [x, flag, relres] = solver{1} (A, gpuArray (b), [], [], M{1});
%!     assert ({gather(x), flag, relres}, {0 * b, 2, 1});
%!   endfor
%! endfor

%!test # breakdowns and stagnation
%! assert_like_octave ("pcg", 1:2, -A, b);
%! assert_like_octave ("pcg", 1:2, A + 1i * speye (24), b);
%! assert_like_octave ("bicgstab", 1:2, [0, 1; -1, 0], [1; 0]);
%! assert_like_octave ("gmres", 1:2, [0, 1; -1, 0], [1; 0], 1);
%! [x, flag, relres] = gmres (gpuArray (diag ([1, 2, 0, 1, 2, 0])), ones (6, 1));
%! assert ({gather(x(1:2)), flag > 0, relres}, {[1; 0.5], true, sqrt(1/3)}, 1e-12);
%! assert_like_octave ("gmres", 1:2, eye (3), [1; 0; 0]);
%! for solver = solvers
%!   [~, flag] = solver{1} (gpuArray (A), b, 1e-15, 40, [], [], A \ b + 1e-15 * b);
%!   assert (any (flag == [0, 3]));
%!   [x, flag] = solver{1} (gpuArray (A), b * NaN);
%!   assert ({gather(x), flag}, {0 * b, 1});
%!   [x, flag] = solver{1} (@(x) merge (any (gather (x)), NaN, 0) * x, gpuArray (b));
%!   assert ({gather(x), flag}, {0 * b, 1});
%! endfor

%!test # what RESTART and MAXIT mean together
%! M = C(1:5,1:5) - 7 * speye (5);
%! for limits = {[], [], [], 2, 2, 5, 5, 5, 9, 9; [], 2, 9, [], 2, [], 2, 9, [], 2}
%!   assert_like_octave ("gmres", 1, M, b(1:5), limits{1}, 1e-9, limits{2});
%! endfor

%!test # a basis that has to grow, and none of n columns
%! assert_like_octave ("gmres", 1:2, spdiags ((1:60)' .^ 2, 0, 60, 60), ones (60, 1), [], 1e-9, 35);
%! [x, flag] = gmres (@(x) 2 * x, gpuArray (ones (1e5, 1)));
%! assert ({flag, gather(x(end))}, {0, 0.5}, 1e-14);

%!test # arguments as they are typed
%! for solver = solvers
%!   [expected, ~] = solver{1} (A, double (b > 0), 0.25, 3, [], [], b);
%!   [x, ~] = solver{1} (gpuArray (A), sparse (b > 0), gpuArray (single (0.25)), int8 (3), [], [], b');
%!   assert_same (x, expected, 1e-12);
%!   assert (regexp (evalc ("solver{1} (gpuArray (A), b, 0.1);"), "^\\w+ converged at .*iteration"));
%!   assert (regexp (evalc ("solver{1} (gpuArray (A), b, 1e-9, 1);"), "maximum number of iter"));
%! endfor

%!error <pcg: B must be a numeric column vector> pcg (gpuArray (A), b')
%!error <pcg: dimension of B is not consistent with A> pcg (gpuArray (A), [1; 2])
%!error <pcg: dimension of B is not consistent with M2> pcg (gpuArray (A), b, [], [], [], eye (2))
%!error <bicgstab: A must be a square matrix> bicgstab (gpuArray (ones (2, 3)), [1; 2])
%!error <bicgstab: X0 must be a vector> bicgstab (gpuArray (A), b, [], [], [], [], [1; 2])
%!error <gmres: M1 must be a square matrix> gmres (gpuArray (A), b, [], [], [], {1})
%!error <gmres: TOL must be a real scalar> gmres (gpuArray (A), b, [], "small")
%!error <gmres: MAXIT and RESTART must be positive> gmres (gpuArray (A), b, 0)
%!error <gmres: RESTART must be a whole number> gmres (gpuArray (A), b, NaN)
%!error <Invalid call to pcg> pcg (gpuArray (A))

%!testif ; canUseGPU () # a forbidden fallback is not taken for a singular preconditioner
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for solver = solvers
%!   fail ("solver{1} (A, gpuArray (b), [], [], @(x) sqrtm (diag (x)) * x)", "not done on the GPU");
%! endfor

## Each further entry of RESVEC costs one small download, and no upload.
%!testif ; canUseGPU ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for solver = {@pcg, @bicgstab, @(A, b, varargin) gmres(A, b, [], varargin{:})}
%!   for maxit = 1:2
%!     before = __gpulinalg__ ("traffic");
%!     [~, ~, ~, ~, resvec] = solver{1} (Z, gpuArray (b), 1e-14, 2 * maxit, tril (Z), triu (Z));
%!     moved = cell2mat (struct2cell (__gpulinalg__ ("traffic"))) - cell2mat (struct2cell (before));
%!     counts(maxit) = cell2struct (num2cell ([moved; numel(resvec)]), [fieldnames(before); "steps"]);
%!   endfor
%!   steps = diff ([counts.steps]);
%!   assert (steps >= 2);
%!   assert (diff ([counts.downloads]), steps);
%!   assert (diff ([counts.downloaded_bytes]) < 16 * rows (b) * steps / 2);
%!   assert (diff ([counts.uploaded_bytes]) < 16 * rows (b) * steps / 2);
%! endfor

%!test # an object in the place of a matrix or a preconditioner
%! for put = {@gpuArray, @(x) x}
%!   K = opaque_matrix (put{1} (A));
%!   for solver = {@__gpu_pcg__, @__gpu_bicgstab__, @(A, b, varargin) __gpu_gmres__(A, b, 4, varargin{:})}
%!     [x, flag] = solver{1} (K, b, 1e-9, 20, opaque_matrix (diag (full (diag (A)))));
%!     assert ({flag, isgpuarray(x)}, {0, isgpuarray(K)});
%!     assert (gather (x), A \ b, 1e-8);
%!   endfor
%! endfor

## Octave's own tests, but for those that take hundreds of steps.
%!test
%! warning ("off", "gpulinalg:host-fallback", "local");
%! rand ("state", 1);
%! upload = @(block) regexprep (block, '\<(pcg|bicgstab|gmres) ?\(', "gathered_solution (@$1, ");
%! keep = @(block) isempty (regexp (block, '^%!demo|dim = 100', "once"));
%! for name = {"pcg.m", "bicgstab.m", "gmres.m"}
%!   run_octave_tests (name{1}, upload, keep);
%! endfor
