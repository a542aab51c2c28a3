## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Fourier transforms, for every_operation.

function calls = fft_calls ()

  calls = {@(x) fft (x.A); @(x) ifft (x.Z', 8, 2); @(x) fft2 (x.S)
           @(x) ifft (reshape (x.A, 2, 6, 3), [], 2); @(x) fftn (reshape (x.Z, 2, 3, 2, 3))};

endfunction
