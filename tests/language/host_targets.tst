## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## H(i) = G, for a host array H.

%!function H = assigned (H, X, varargin)
%!  H(varargin{:}) = X;
%!endfunction

%!test # several entries take H to the device
%! warning ("error", "gpulinalg:host-fallback", "local");
%! targets = {zeros(2, 3), [], 7, 1:4, single([1i, 2]), int16([1, 2, 3]), uint8(1), speye(2), ...
%!            ones(2, 2, 2)};
%! for H = targets
%!   observed = assigned (H{1}, gpuArray ([2.5, -3]), [2, 1]);
%!   assert_same (observed, assigned (H{1}, [2.5, -3], [2, 1]), 0, "gpuArray");
%! endfor
%! assert_same (assigned (false (1, 3), gpuArray ([true, true]), 2:3), [false, true, true], 0, "gpuArray");

%!test # so they do a diagonal matrix, and an array in a field or a cell
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = gpuArray ([5; 6]);
%! assert_same (assigned (eye (2), G, ":", 2), [1, 5; 0, 6], 0, "gpuArray");
%! s.a = c{1} = zeros (2);
%! s.a(:, 1) = G;
%! c{1}(:, 2) += G;
%! assert_same ({s.a, c{1}}, {[5, 0; 6, 0], [0, 5; 0, 6]}, 0, "gpuArray");

%!test # a scalar leaves H on the host, and its copies alone
%! warning ("error", "gpulinalg:host-fallback", "local");
%! H = copy = zeros (1, 3);
%! H(2:3) = gpuArray (4);
%! H(5) = gpuArray (1i);
%! assert (H, [0, 4, 4, 0, 1i]);
%! assert (copy, zeros (1, 3));
%! assert (class (assigned (H, gpuArray (zeros (1, 0)), [])), "double");

%!test # an error leaves H as it was
%! H = [1, 2, 3];
%! fail ("H(1:2) = gpuArray (1:3)", "=: nonconformant");
%! assert (H, [1, 2, 3]);

%!test # text stays on the host
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert (assigned ("abc", gpuArray ([65, 66]), 1:2), assigned ("abc", [65, 66], 1:2));

%!testif ; canUseGPU ()  # the solvers of differential equations move no state vector in a step
%! warning ("error", "gpulinalg:host-fallback", "local");
%! n = 2000;
%! rates = linspace (1, 2, n)';
%! [r, y0] = deal (gpuArray (rates), gpuArray.ones (n, 1));
%! for solver = {@ode45, @ode23}
%!   for t = {[0, 1], linspace(0, 1, 4)}
%!     [~, expected] = solver{1} (@(t, y) -rates .* y, t{1}, ones (n, 1));
%!     before = __gpulinalg__ ("traffic");
%!     [~, y] = solver{1} (@(t, y) -r .* y, t{1}, y0);
%!     after = __gpulinalg__ ("traffic");
%!     assert_same (y, expected, 1e-10, "gpuArray");
%!     assert (after.downloaded_bytes - before.downloaded_bytes < 8 * n);
%!     assert (after.uploaded_bytes - before.uploaded_bytes < 8 * n * 4);
%!   endfor
%! endfor
