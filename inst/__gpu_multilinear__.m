## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{vi} =} __gpu_multilinear__ (@var{x1}, @dots{}, @var{v}, @var{y1}, @dots{})
## Internal function: the compiled part of @code{interpn}, on the device.  It
## gives NA outside the grid.
## @end deftypefn

function vi = __gpu_multilinear__ (varargin)

  n = (nargin - 1) / 2;
  others = ! cellfun (@isfloat, varargin);
  varargin(others) = cellfun (@double, varargin(others), "UniformOutput", false);
  [x, v, y] = deal (varargin(1:n), varargin{n+1}, varargin(n+2:end));
  ## In older versions of Octave, interpn asks for the imaginary part separately.
  if (isreal (__lin_interpn__ (1:2, 1:2, [1i, 1; 1, 1], 1, 1)))
    v = real (v);
  endif
  if (! size_equal (y{:}))
    error ("interpn: incompatible size of argument number %d",
           n + 1 + find (! cellfun (@(q) size_equal (q, y{1}), y), 1));
  elseif (! isequal (cellfun ("numel", x), size (v, 1:n)))
    error ("interpn: dimensional mismatch");
  endif

  strides = cumprod ([1, size(v)(1:n-1)]);
  [corner, is_inside, t] = deal (1, true, cell (1, n));
  for d = 1:n
    [knots, q] = deal (x{d}(:), y{d}(:));
    k = lookup (knots, q, "lr");
    t{d} = (q - knots(k)) ./ (knots(k+1) - knots(k));
    corner += (k - 1) * strides(d);
    is_inside &= q >= knots(1) & q <= knots(end);
  endfor

  vi = 0;
  for sides = (dec2bin (0:2^n-1)(:, end:-1:1) == "1")'
    weight = 1;
    for d = 1:n
      weight = weight .* merge (sides(d), t{d}, 1 - t{d});
    endfor
    vi += weight .* v(:)(corner + strides * sides);
  endfor
  vi = reshape (merge (is_inside, vi, NA (underlyingType (vi))), size (y{1}));

endfunction
