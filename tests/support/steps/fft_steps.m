## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Fourier transforms, for random_chains.  Those of 2 and 4 points are exact,
## so that whether they are real does not depend on rounding.

function table = fft_steps (with)

  table = with.scalar (@(a, ~) fft (a, 4, 1), @(a, ~) ifft (a, 2, 2), @(a, ~) fft2 (a, 2, 4));

endfunction
