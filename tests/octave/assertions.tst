## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The %!assert cases of Octave's own numeric functions, with their arguments on
## the device.  GPULINALG_SHARE sets the share of its files to read.

%!shared share
%! share = str2double (getenv ("GPULINALG_SHARE"));
%! if (isnan (share))
%!   share = 0.1;
%! endif

%!test
%! rand ("state", 1);
%! assert (replay_octave_assertions (share) > 2000 * share);

## The array functions pass theirs without the fallback.
%!testif ; canUseGPU ()
%! names = strsplit (["permute ipermute shiftdim meshgrid ndgrid fftshift ifftshift circshift rot90 ", ...
%!                    "repelem toeplitz linspace sub2ind bsxfun cast prod cumsum cumprod ", ...
%!                    "cummax cummin diff var std vecnorm trapz cumtrapz cov sort median quantile ", ...
%!                    "unique ismember lookup histc accumarray find atan2 hypot asin acos atan asinh ", ...
%!                    "acosh atanh log1p expm1 cbrt erf erfc erfinv gamma gammaln xor merge eps conv ", ...
%!                    "conv2 polyval cross ishermitian issymmetric istril istriu isdiag"]);
%! rand ("state", 1);
%! names = names(randperm (end, ceil (end * share)));
%! assert (replay_octave_assertions (names) > 2 * numel (names));
