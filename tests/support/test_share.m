## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{share} =} test_share ()
## The share of the longest tests to run: @env{GPULINALG_SHARE}, or 1 if that is
## not set.  It is for slow builds, such as those with sanitizers.
## @end deftypefn

function share = test_share ()

  share = 1;
  if (! isempty (getenv ("GPULINALG_SHARE")))
    share = str2double (getenv ("GPULINALG_SHARE"));
    if (! (share > 0 && share <= 1))
      error ("test_share: GPULINALG_SHARE must be above 0 and at most 1");
    endif
  endif

endfunction
