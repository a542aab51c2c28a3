## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} has_vendor_solver ()
## Return true if there is a GPU, and the package was built with the vendor's
## solver library.  It does not say that the library works.
## @end deftypefn

function tf = has_vendor_solver ()

  tf = canUseGPU ();
  if (tf)
    restore = small_on_host ("0");
    warning ("error", "gpulinalg:host-fallback", "local");
    try
      lu (gpuArray ([1, 2; 3, 4]));
    catch failure
      tf = isempty (strfind (failure.message, "not found when the package was built"));
    end_try_catch
  endif

endfunction
