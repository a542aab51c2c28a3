## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## A fallback gives its true cause and, where there is one, a cure.

## Each row is a call and a pattern for its reason.
%!function assert_reasons (calls)
%!  warning ("off", "gpulinalg:host-fallback", "local");
%!  warning ("off", "Octave:singular-matrix", "local");
%!  warning ("off", "Octave:nearly-singular-matrix", "local");
%!  for call = transpose (calls)
%!    gpufallbacks ("reset");
%!    [~] = call{1} ();
%!    reasons = strjoin ({gpufallbacks().reason}, " | ");
%!    assert (! isempty (regexp (reasons, call{2}, "once")), "%s gave \"%s\"", func2str (call{1}), reasons);
%!  endfor
%!  gpufallbacks ("reset");
%!endfunction

%!function A = without (A, k)
%!  A(k) = [];
%!endfunction

%!function A = assigned (A, k, x)
%!  A(k) = x;
%!endfunction

%!testif ; canUseGPU ()
%! M = gpuArray (magic (4));
%! D = gpuArray (diag (1:4));
%! assert_reasons ({
%!   @() M ^ 0.5,                         "exponent is not an integer"
%!   @() 2 ^ M,                           "exponent is not a full scalar"
%!   @() D(1:2, 1:2),                     "may itself be diagonal; try full"
%!   @() assigned (D, 2, 1),              "diagonal or permutation matrix; try full"
%!   @() assigned (M > 4, 1:2, [2, 3]),   "assigned to a logical array; try logical"
%!   @() diff (M, 4),                     "order is not below .*; give DIM"});

%!testif ; canUseGPU ()
%! S = gpuArray (sparse (magic (4) + eye (4)));
%! N = gpuArray (sparse ([1, NaN; 0, 2]));
%! huge = gpuArray (sparse (1, 1, 1, 2^52, 4));
%! b = ones (4, 1);
%! assert_reasons ({
%!   @() S([1, 1, 2, 3],:) \ b,           "singular, nearly so, or very badly scaled"
%!   @() nthargout (2, @chol, -S),        "not positive definite"
%!   @() S(:, 1:3) \ b,                   "not square; try full"
%!   @() tril (S, -1) \ b,                "zero on its diagonal"
%!   @() S ^ -1,                          "sparse and the exponent is below 2"
%!   @() (1i * N) * [1; 2],               "Inf or NaN"
%!   @() N .* N,                          "Inf or NaN"
%!   @() N .^ 2,                          "Inf or NaN"
%!   @() ilu (N),                         "Inf or NaN"
%!   @() S .^ S,                          "exponent is a matrix"
%!   @() S .^ 1i,                         "exponent is complex"
%!   @() max (N, [], 2),                  "rows of a sparse matrix hold NaN"
%!   @() find (huge),                     "more than 2.53 positions"
%!   @() norm (S),                        "2-norm of a sparse matrix; try normest"
%!   @() prod (S),                        "sparse; try full"
%!   @() cumsum (S),                      "sparse; try full"
%!   @() cumprod (S),                     "sparse; try full"
%!   @() sort (S),                        "sparse; try full"
%!   @() without (S, 2),                  "one subscript deletes from a sparse matrix"});
