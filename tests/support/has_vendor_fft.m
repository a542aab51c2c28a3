## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} has_vendor_fft ()
## Return true if there is a GPU, and the package was built with the vendor's
## FFT.  It does not say that the library works: tests are there to find out.
## @end deftypefn

function tf = has_vendor_fft ()

  warning ("error", "gpulinalg:host-fallback", "local");
  tf = canUseGPU ();
  try
    fft (gpuArray ([1, 2]));
  catch failure
    tf = isempty (strfind (failure.message, "not found when the package was built"));
  end_try_catch

endfunction
