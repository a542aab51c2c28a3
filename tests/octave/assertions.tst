## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The %!assert cases of Octave's own numeric functions, with their arguments on
## the device.

%!test
%! rand ("state", 1);
%! randn ("state", 1);
%! replay_octave_assertions (test_share ());

## The array functions pass their assertions without the fallback.
%!testif ; canUseGPU ()
%! names = strsplit (["permute ipermute shiftdim meshgrid ndgrid fftshift ifftshift circshift rot90 ", ...
%!                    "repelem toeplitz linspace sub2ind bsxfun prod cumsum cumprod ", ...
%!                    "cummax cummin diff var std vecnorm trapz cumtrapz cov sort median quantile ", ...
%!                    "unique ismember lookup histc accumarray find atan2 hypot asin acos atan asinh ", ...
%!                    "acosh atanh log1p expm1 cbrt erf erfc erfinv gamma gammaln xor merge eps conv ", ...
%!                    "conv2 polyval cross ishermitian issymmetric istril istriu isdiag"]);
%! rand ("state", 1);
%! randn ("state", 1);
%! names = names(randperm (end, ceil (end * test_share ())));
%! ## In some versions, Octave has no %!assert case of these.
%! without_assertions = strsplit (["acos acosh asin asinh atan atanh cross fftshift gamma ", ...
%!                                 "gammaln histc ifftshift ipermute merge meshgrid ndgrid permute ", ...
%!                                 "rot90 vecnorm"]);
%! assert (strjoin (setdiff (names, [replay_octave_assertions(names), without_assertions])), "");
