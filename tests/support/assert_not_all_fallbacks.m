## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_not_all_fallbacks (@var{fell_back})
## Fail if Octave answered every case of a test, as it silently may on the CPU
## back end.  Such a test compares Octave with itself.
## @end deftypefn

function assert_not_all_fallbacks (fell_back)

  if (all (fell_back) && ! canUseGPU ())
    error ("Octave answered every case: begin the test with testif ; canUseGPU ()");
  endif

endfunction
