## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The rules and faults of the vendors' sparse libraries.

%!test # with no work space and with some
%! for n = [3, 40]
%!   S = spdiags (ones (n, 1) * [1, 2, 3], -1:1, n, n);
%!   assert_every_form (@mtimes, 0, S, (1:n)');
%!   assert_every_form (@mtimes, 0, S, reshape (1:6*n, n, 6));
%! endfor
