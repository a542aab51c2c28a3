## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} has_vendor_gemm ()
## Return true if there is a GPU, and the package was built with the vendor's
## BLAS.  It does not say that the library works: tests are there to find out.
## @end deftypefn

function tf = has_vendor_gemm ()

  tf = canUseGPU ();
  if (tf)
    restore = use_gemm ("vendor");
    try
      gpuArray (ones (64)) * ones (64);
    catch failure
      tf = isempty (strfind (failure.message, "not found when the package was built"));
    end_try_catch
  endif

endfunction
