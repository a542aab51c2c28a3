## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Random chains of operations, against plain Octave.  GPULINALG_CHAINS sets how
## many.

%!test
%! count = str2double (getenv ("GPULINALG_CHAINS"));
%! if (isnan (count))
%!   count = 200;
%! endif
%! random_chains (1:count);

%!test # Octave treats a 1x1 sparse mask as a column
%! assert_same (gpuArray (5)(sparse (false)), zeros (0, 1));
