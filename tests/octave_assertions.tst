## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The %!assert cases of Octave's own numeric functions, with their arguments on
## the device.  GPULINALG_SHARE sets the share of its files to read.

%!test
%! share = str2double (getenv ("GPULINALG_SHARE"));
%! if (isnan (share))
%!   share = 0.1;
%! endif
%! rand ("state", 1);
%! assert (replay_octave_assertions (share) > 2000 * share);
