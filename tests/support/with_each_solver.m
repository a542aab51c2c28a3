## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} with_each_solver (@var{f}, @dots{})
## Call @var{f} with the other arguments, and with the fallback made an error:
## once with small decompositions on the host, and once in the vendor's library
## if the package was built with one.
## @end deftypefn

function with_each_solver (f, varargin)

  warning ("error", "gpulinalg:host-fallback", "local");
  for setting = {"1", "0"}(1:1 + has_vendor_solver ())
    restore = small_on_host (setting{1});
    randn ("state", 1);
    try
      f (varargin{:});
    catch failure
      error ("with GPULINALG_SMALL_ON_HOST=%s: %s", setting{1}, failure.message);
    end_try_catch
    clear restore;
  endfor

endfunction
