## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Every solver, decomposition, page function and matrix function, on hard inputs
## in all four types, beside Octave.

## A run of only a share of the longest tests gives each family one type.
%!function types = all_or (type)
%!  types = merge (test_share () == 1, 1:4, type);
%!endfunction

%!test
%! run_battery ("square", 10, all_or (4));

%!test
%! run_battery ("hermitian", 10, all_or (1));

%!test
%! run_battery ("triangular", 10, all_or (3));

%!test
%! run_battery ("tall", 10, all_or (2));

%!test
%! run_battery ("wide", 10, all_or (1));

## The battery notices what it should.
%!function fault = fault_of (ours, A)
%!  warning ("on", "quiet", "local");
%!  randn ("state", 1);
%!  problem = hard_problems ("square", A)(1);
%!  problem.ours = @(G) ours (problem.octaves, gather (G));
%!  fault = compare_with_octave (problem, A);
%!endfunction

%!function X = quietly (f, A)
%!  guard = silence_warnings ();
%!  X = f (A);
%!endfunction

%!assert (fault_of (@(f, A) f (A), pascal (4)), "")
%!assert (regexp (fault_of (@(f, A) f (A) * (1 + 1e-11), magic (5)), "^error 1 is"))
%!assert (regexp (fault_of (@(f, A) f (A) * NaN, magic (5)), "^error 1 is Inf"))
%!assert (regexp (fault_of (@(f, A) f (A) .* [1 + 1e-9; 1], [1e10, 1; 1e10, -1]), "^error 2"))
%!assert (regexp (fault_of (@quietly, hilb (14)), "^only Octave warns"))
%!assert (regexp (fault_of (@(f, A) f (A) + 0 * sum (inv (hilb (14))(:)), magic (5)), "^only gpulinalg warns"))
%!assert (fault_of (@(f, A) error ("broken"), magic (5)), "broken")
