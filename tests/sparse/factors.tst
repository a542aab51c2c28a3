## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Incomplete factors with no fill.

%!function X = lu_output (k, count, varargin)
%!  [outputs{1:count}] = ilu (varargin{:});
%!  X = outputs{k};
%!endfunction

%!function assert_same_error (f, A)
%!  expected = observed = "";
%!  try, f (A); catch failure, expected = failure.message; end_try_catch
%!  try, f (gpuArray (A)); catch failure, observed = failure.message; end_try_catch
%!  assert (! isempty (expected));
%!  assert (observed, expected);
%!endfunction

%!shared R, C
%! rand ("state", 1);
%! R = sprand (40, 40, 0.1) + 9 * speye (40);
%! C = R + 1i * sprand (40, 40, 0.05) .* ! speye (40);

%!testif ; canUseGPU () # only one triangle is read
%! for A = {R + R', C + C', C, gallery("poisson", 5), speye(3), sparse(4)}
%!   assert_every_form (@ichol, 1e-14, A{1});
%! endfor
%! for options = {struct("shape", "Upper"), struct("type", "NoFill", "diagcomp", 0.5), ...
%!                struct("michol", "off", "droptol", 0.1, "shape", "lower")}
%!   assert_every_form (@(A) ichol (A, options{1}), 1e-14, C);
%! endfor

%!testif ; canUseGPU ()
%! for A = {R, C, triu(R), speye(3) > 0, sparse(-4)}
%!   for which = [1, 1; 1, 2; 2, 2; 3, 3]'
%!     assert_every_form (@(A) lu_output (which(1), which(2), A), 1e-14, A{1});
%!   endfor
%! endfor
%! assert_every_form (@(A) lu_output (2, 2, A, struct ("type", "nofill", "milu", "OFF")), 1e-14, R);

%!testif ; canUseGPU () # one full row and column
%! n = 300;
%! arrow = n * speye (n) + sparse (n, 1:n-1, 1, n, n) + sparse (1:n-1, n, 1, n, n);
%! for A = {arrow, arrow(end:-1:1, end:-1:1)}
%!   assert_every_form (@ichol, 1e-14, A{1});
%!   assert_every_form (@(A) lu_output (1, 1, A), 1e-14, A{1});
%! endfor

%!testif ; canUseGPU () # over several blocks, with a pattern that is not symmetric
%! warning ("error", "gpulinalg:host-fallback", "local");
%! A = gallery ("poisson", 24) + 0.1 * sprand (576, 576, 0.005);
%! assert_same (ilu (gpuArray (A)), ilu (A), 1e-14);
%! assert_same (ichol (gpuArray (A)), ichol (A), 1e-14);

%!testif ; canUseGPU () # an entry that cancels is not stored
%! A = sparse ([1, 1, 1; 1, 2, 1; 1, 1, 2]);
%! assert_every_form (@ichol, 0, A);
%! assert_every_form (@(A) lu_output (2, 2, A), 0, A);

%!testif ; canUseGPU () # the factors precondition on the device
%! warning ("error", "gpulinalg:host-fallback", "local");
%! A = gallery ("poisson", 6);
%! L = ichol (gpuArray (A));
%! [x, flag] = pcg (gpuArray (A), gpuArray (A * ones (36, 1)), 1e-12, 20, L, L');
%! assert (gather (flag), 0);
%! assert_same (x, ones (36, 1), 1e-10);

%!test # bad pivots: negative, zero, missing and complex
%! for A = {[1, 2; 2, 1], [-1, 0; 0, 1], [1, 1, 0; 1, 1, 1; 0, 1, 1], [0, 1; 1, 1], ...
%!          [1, 0; 0, 0], [1i, 0; 0, 1], [1, -2i; 2i, 1], [0, -1i; 1i, 1]}
%!   assert_same_error (@ichol, sparse (A{1}));
%! endfor
%! for A = {[1, 1, 0; 1, 1, 1; 0, 1, 1], [1, 1; 1, 1], [0, 1; 1, 1], [1, 0; 0, 0]}
%!   assert_same_error (@ilu, sparse (A{1}));
%! endfor

%!test # a pivot within rounding of zero is judged in Octave's order of arithmetic
%! warning ("off", "gpulinalg:host-fallback", "local");
%! A = sparse ([1, 1; 1, 1 + eps]);
%! assert_same (ilu (gpuArray (A)), ilu (A));
%! assert_same (ichol (gpuArray (A)), ichol (A));

%!test # bad arguments
%! for f = {@ichol, @ilu}
%!   for call = {@(A) f{1} (full (A)), @(A) f{1} (A(:,1:3)), @(A) f{1} (A, 1), ...
%!               @(A) f{1} (A, struct ("type", "other")), @(A) f{1} (A, struct ("droptol", -1))}
%!     assert_same_error (call{1}, R);
%!   endfor
%! endfor

%!test # the other options are Octave's
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for f = {@(A) ichol (A, struct ("type", "ict", "droptol", 0.01)), ...
%!          @(A) ichol (A, struct ("michol", "on")), ...
%!          @(A) lu_output (2, 2, A, struct ("type", "crout")), ...
%!          @(A) lu_output (2, 2, A, struct ("milu", "row"))}
%!   assert_same (f{1} (gpuArray (R + R')), f{1} (R + R'));
%! endfor
