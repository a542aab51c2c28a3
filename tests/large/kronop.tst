## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Kronecker operators on long vectors, against the product of each factor with
## its own part of a separable vector.

%!function check_separable (orders, type)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  factors = arrayfun (@(n) gpuArray (random_of_type (n, n, type) / sqrt (n)), orders,
%!                      "UniformOutput", false);
%!  parts = arrayfun (@(n) gpuArray (random_of_type (n, 1, type)), orders, "UniformOutput", false);
%!  difference = gpukronop (factors{:}) * gpukron (parts{:});
%!  size_of_result = norm (difference);
%!  difference -= gpukron (cellfun (@mtimes, factors, parts, "UniformOutput", false){:});
%!  assert (gather (norm (difference) <= 1e3 * eps (underlyingType (difference)) * size_of_result));
%!endfunction

%!test
%! randn ("state", 1);
%! for orders = {repmat(2, 1, 22), repmat(3, 1, 13), [3, 50, 7, 31, 158], [64, 64, 64, 16], ...
%!               [32, 64, 64, 64], [300, 129, 5, 20]}
%!   for type = 1:4
%!     check_separable (orders{1}, type);
%!   endfor
%! endfor

%!testif ; gpuDevice ().AvailableMemory > 4e10 && canUseGPU () # more entries than 31 bits count
%! randn ("state", 2);
%! check_separable ([130, 64, 64, 16, 16, 16], 2);
