## SPDX-License-Identifier: GPL-3.0-or-later

## Operators of hard factors, beside Octave on their formed matrices.

## A run of only a share of the longest tests gives each family one type.
%!function types = two_or_one (types)
%!  types = types(1:1 + (test_share () == 1));
%!endfunction

%!test run_operator_battery ("square", 7, two_or_one ([2, 3]));
%!test run_operator_battery ("hermitian", 7, two_or_one ([1, 4]));
%!test run_operator_battery ("triangular", 7, two_or_one ([4, 1]));
%!test run_operator_battery ("tall", 7, two_or_one ([3, 2]));
%!test run_operator_battery ("wide", 7, two_or_one ([1, 4]));
