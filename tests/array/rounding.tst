## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Results that depend on a product being rounded before it is added.  GPU
## compilers fuse the two wherever they are not prevented.

%!shared x, y, z, w
%! randn ("state", 1);
%! [x, y] = deal (randn (500, 1), randn (500, 1));
%! [z, w] = deal (complex (x, y), complex (randn (500, 1), randn (500, 1)));

%!function result = on_device (f, varargin)
%!  warning ("error", "gpulinalg:host-fallback", "local");
%!  operands = cellfun (@gpuArray, varargin, "UniformOutput", false);
%!  result = gather (f (operands{:}));
%!endfunction

## A number times its conjugate is real.
%!testif ; canUseGPU ()
%! for v = {z, single(z)}
%!   assert (isreal (on_device (@(v) v .* conj (v), v{1})));
%!   assert (isreal (on_device (@(v) dot (v, v), v{1})));
%!   assert (isreal (on_device (@(v) dot (v, v, 2), v{1})));
%!   assert (isreal (diag (on_device (@(v) kron (v, v'), v{1}))));
%! endfor
%! assert (isreal (diag (on_device (@(v) kron (v, v'), sparse (z)))));

## Smith's quotient, where the divisor's real part is the larger.
%!testif ; canUseGPU ()
%! [c, d] = deal (abs (real (w)) + abs (imag (w)), imag (w));
%! ratio = d ./ c;
%! scale = c + d .* ratio;
%! assert (on_device (@rdivide, z, complex (c, d)),
%!         complex ((x + y .* ratio) ./ scale, (y - x .* ratio) ./ scale));

%!testif ; canUseGPU ()
%! assert (on_device (@mod, 100 * x, y), 100 * x - y .* floor (100 * x ./ y));
%! assert (on_device (@rem, 100 * x, y), 100 * x - y .* fix (100 * x ./ y));

## Integer powers are rounded once, as is the conversion of an exact uint64.
%!testif ; canUseGPU ()
%! n = uint64 (1553:2:7001)';
%! assert (on_device (@(n) n .^ 5, double (n)), double (n .* n .* n .* n .* n));

## The moduli of Pythagorean pairs are exact, though their squares are not.
%!testif ; canUseGPU ()
%! [m, n] = deal (round (2^24 * (1 + abs (x))), round (2^22 * abs (y)));
%! assert (on_device (@abs, complex (m .* m - n .* n, 2 * m .* n)), m .* m + n .* n);
