## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The warnings of singularity for triangles and pages, and when their estimates are made.

%!function [id, message] = warning_of (f, varargin)
%!  lastwarn ("", "");
%!  evalc ("f (varargin{:});");
%!  [message, id] = lastwarn ();
%!endfunction

%!function solve_unwarned (A, b)
%!  warning ("off", "Octave:singular-matrix", "local");
%!  warning ("off", "Octave:nearly-singular-matrix", "local");
%!  A \ b;
%!endfunction

%!shared nearly
%! nearly = "Octave:nearly-singular-matrix";
%! rand ("state", 1);
%! randn ("state", 1);

%!test # the diagonals of these triangles look harmless
%! warning ("error", "gpulinalg:host-fallback", "local");
%! b = ones (100, 1);
%! for T = {gallery("kahan", 100), triu(randn (100)), single(gallery ("triw", 100)')}
%!   G = gpuArray (T{1});
%!   for f = {@() G \ b, @() G' \ b, @() b' / G, @() T{1} \ gpuArray(b), @() gputrsm(T{1}, b), ...
%!            @() gputrsm(G, b', "right", "transpose")}
%!     assert (warning_of (f{1}), nearly);
%!   endfor
%! endfor

%!test # Inf and NaN
%! for T = {[1, NaN; 0, 1], [NaN, 0; 1, 1], [1, 0; Inf, 1], single([Inf, 1i; 0, 1])}
%!   assert (warning_of (@mldivide, gpuArray (T{1}), [1; 1]), "Octave:singular-matrix");
%!   assert (warning_of (@gputrsm, T{1}, [1; 1]), "Octave:singular-matrix");
%!   assert (warning_of (@pageinv, gpuArray (cat (3, eye (2), T{1}))), nearly);
%! endfor

%!test # each part and precision of one array has its own estimate, which a write discards
%! n = 40;
%! G = gpuArray (1e3 * eye (n) - tril (ones (n), -1) - 3e3 * triu (ones (n), 1));
%! b = ones (n, 1);
%! for pass = 1:2
%!   assert (warning_of (@gputrsm, G, b, "lower"), "");
%!   assert (warning_of (@gputrsm, G, b, "upper"), nearly);
%!   assert (warning_of (@gputrsm, G', b, "upper"), "");
%!   assert (warning_of (@gputrsm, G, b, "unitlower"), "");
%!   assert (warning_of (@gputrsm, G, single (b), "unitlower"), nearly);
%! endfor
%! G(n,1) = 1e15;
%! assert (warning_of (@gputrsm, G, b, "lower"), nearly);

%!testif ; canUseGPU () # the estimate is made once, and not while both warnings are off
%! b = gpuArray (ones (60, 1));
%! for A = {gallery("triw", 60), flipud(gallery ("triw", 60))}
%!   G = gpuArray (A{1});
%!   solve_unwarned (G, b);
%!   warning ("on", "quiet", "local");
%!   assert (downloaded_by (@() G \ b) > 0);
%!   assert (downloaded_by (@() G \ b), 0);
%!   assert (warning_of (@mldivide, G, b), nearly);
%! endfor

%!test # every singular page is found, among many that only come near
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for type = 1:4
%!   for n = [2, 3, 5, 12]
%!     unit = eps (class (random_of_type (1, 1, type)));
%!     of_condition = @(c) with_spectrum ("even", n, n, type) .* [ones(1, n - 1), 1 / c] * orth (randn (n));
%!     A = repmat (of_condition (0.001 / unit), 1, 1, 9);
%!     assert (warning_of (@pageinv, gpuArray (A)), "");
%!     for k = 1:9
%!       A(:,:,10-k) = random_of_type (n, n - 1, type) * randn (n - 1, n);
%!       [id, message] = warning_of (@pagemldivide, gpuArray (A), ones (n, 1, 1, 2));
%!       if (rcond (A(:,:,10-k)) < unit / 20)
%!         assert (! strcmp (id, nearly) || endsWith (message, sprintf ("page %d", 10 - k)));
%!         assert (endsWith (id, "singular-matrix"));
%!       endif
%!     endfor
%!   endfor
%! endfor
%! assert (warning_of (@pageinv, gpuArray (hilb (12))), nearly);

%!testif ; has_vendor_gemm () || ! canUseGPU () # large pages, whose pivots look harmless
%! n = 90;
%! T = gallery ("triw", n);
%! doubtful = eye (n) - 0.3 * triu (ones (n), 1);
%! for turn = {@(A) A, @flipud}
%!   A = turn{1} (cat (3, eye (n), doubtful, T, T));
%!   [id, message] = warning_of (@pagemldivide, gpuArray (A), ones (n, 1));
%!   assert ({id, message(end-5:end)}, {nearly, "page 3"});
%!   assert (warning_of (@pagemrdivide, ones (1, n), gpuArray (A(:,:,1:2))), "");
%! endfor
