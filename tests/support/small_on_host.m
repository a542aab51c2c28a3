## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{restore} =} small_on_host (@var{setting})
## Set @env{GPULINALG_SMALL_ON_HOST} for as long as @var{restore} exists.
## @end deftypefn

function restore = small_on_host (setting)

  old = getenv ("GPULINALG_SMALL_ON_HOST");
  restore = onCleanup (@() setenv ("GPULINALG_SMALL_ON_HOST", old));
  setenv ("GPULINALG_SMALL_ON_HOST", setting);

endfunction
