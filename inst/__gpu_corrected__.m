## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@dots{}] =} __gpu_corrected__ (@var{name}, @dots{})
## Internal function: Octave's function @var{name} on host arrays, without the
## faults that some versions have.  Octave still validates the arguments.
## @end deftypefn

function varargout = __gpu_corrected__ (name, varargin)

  varargout = cell (1, max (nargout, 1));
  if (any (strcmp (name, {"sum", "cumsum"})) && isinteger (varargin{1}))
    varargout{1} = whole_sum (name, varargin{:});
    return;
  endif
  switch (name)
    case "accumarray"
      [varargout{:}] = accumulated (varargin{:});
    case "bitshift"
      [varargout{:}] = shifted_in_steps (varargin{:});
    case {"all", "any", "max", "min", "prod", "range", "sum", "sumsq"}
      varargout = reduced (name, varargin, numel (varargout));
    case "conv2"
      [varargout{:}] = separable_convolution (varargin{:});
    case {"erfcinv", "erfinv"}
      [varargout{:}] = inverse_error_function (name, varargin{:});
    case {"fft", "fft2", "fftn", "ifft", "ifft2", "ifftn"}
      [varargout{:}] = transformed (name, varargin{:});
    case "find"
      [varargout{:}] = first_nonzeros (varargin{:});
    case "histc"
      [varargout{:}] = histogram (varargin{:});
    case "ilu"
      varargout = incomplete_lu (varargin, nargout);
    case "mean"
      [varargout{:}] = complex_mean (varargin{:});
    case "median"
      [varargout{:}] = shaped_median (varargin{:});
    case {"mod", "rem"}
      ## The least integer over -1 traps, and Octave then hangs.
      varargin{2}(round (varargin{2}) == -1) = 1;
      [varargout{:}] = feval (name, varargin{:});
    case "mrdivide"
      [varargout{:}] = over_diagonal (varargin{:});
    case "norm"
      [varargout{:}] = negative_norm (varargin{:});
  endswitch

endfunction

## Octave saturates every partial sum.  Sums of the halves of 32 bits cannot overflow.
function s = whole_sum (name, x, varargin)

  total = @(x) feval (name, x, varargin{:});
  if (! isempty (varargin) && isnumeric (varargin{1}) && numel (varargin{1}) > 1)
    total = @(x) reduced (name, [{x}, varargin], 1){1};
  endif
  s = total (x);
  if (! isinteger (s))
    return;
  endif
  type = class (x);
  x = cast (x, merge (intmin (type) < 0, "int64", "uint64"));
  upper_half = @(x) bitshift (bitshift (x, -16), -16);
  low = total (int64 (bitand (x, 2^32 - 1)));
  high = total (int64 (upper_half (x))) + upper_half (low);
  low = bitand (low, 2^32 - 1) .* (high >= -2^31);
  s = cast (cast (high, class (x)) * 2^32 + cast (low, class (x)), type);

endfunction

## Octave shifts to the right by K modulo the width of a register.
function x = shifted_in_steps (x, k)

  k = double (k);
  if (isfloat (x))  # each step would drop the bits above flintmax
    x = bitshift (fix (x .* pow2 (min (k + 31, 0))), max (k, -31));
    return;
  endif
  for step = 1:3
    x = bitshift (x, max (k, -31));
    k = min (k + 31, 0);
  endfor

endfunction

## With @max or @min, Octave leaves NaN in place of FILL, and Octave 7 makes NaN
## of complex values.
function A = accumulated (subs, values, sz, f, fill = [], is_sparse = [], varargin)

  if (iscell (subs))
    subs = cellfun (@gather, subs, "UniformOutput", false);
  endif
  if (! (any (strcmp (func2str (f), {"max", "min"})) && ! any (is_sparse)
         && (isfloat (values) || islogical (values)) && isempty (varargin)))
    A = accumarray (subs, values, sz, f, fill, is_sparse, varargin{:});
    return;
  endif

  if (iscomplex (values))
    [sorted, order] = sort (values(:));
    ranks = NaN (size (values));
    ranks(order(! isnan (sorted))) = 1:nnz (! isnan (sorted));
    best = accumarray (subs, ranks, sz, f, NaN);
    A = NaN (size (best), class (values));
    A(best > 0) = sorted(best(best > 0));
  else
    A = accumarray (subs, values, sz, f, fill);
  endif
  if (isempty (fill))
    fill = 0;
  endif
  ## For logical values, Octave does not fill in even a FILL of NaN.
  if (any (isnan (A(:))) || isnan (fill))
    A(! accumarray (subs, 1, sz)) = double (fill);
  endif

endfunction

## Before Octave 11, all but the first of a list of dimensions are ignored.
function outputs = reduced (name, args, count)

  at = 2 + any (strcmp (name, {"max", "min"}));
  [x, dims] = args{[1, at]};
  if (count > 1 || ! isindex (dims) || compare_versions (OCTAVE_VERSION (), "11", ">="))
    [outputs{1:count}] = feval (name, args{:});
    return;
  endif
  [args{1}, order] = as_columns (x, dims);
  args{at} = 1;
  outputs = {from_columns(feval (name, args{:}), x, dims, order)};

endfunction

## With a real M, Octave drops the imaginary parts of the vectors.
function C = separable_convolution (u, v, M, varargin)

  if (isvector (u) && isvector (v) && isreal (M) && (iscomplex (u) || iscomplex (v)))
    C = conv2 (M, u(:) .* v(:).', varargin{:});
  else
    C = conv2 (u, v, M, varargin{:});
  endif

endfunction

## In the tails, Octave has as few as eight digits, or gives NaN.  Newton's
## method for log (erfc (r)) = log (tail) restores them.
function y = inverse_error_function (name, x, varargin)

  y = feval (name, x, varargin{:});
  if (strcmp (name, "erfinv"))
    far = find (abs (x) > 0.99);
    far = far(abs (x(far)) < 1);
    [tail, side] = deal (1 - abs (x(far)), x(far));
  else
    far = find ((x > 0 & x < 0.01) | (x > 1.99 & x < 2));
    [tail, side] = deal (min (x(far), 2 - x(far)), 1 - x(far));
  endif
  if (isempty (far))
    return;
  endif
  target = log (full (tail));
  r = min (abs (full (y(far))), sqrt (-target));  # a bound, which replaces NaN
  for step = 1:3
    scaled = erfcx (r);
    r += (log (scaled) - r .^ 2 - target) .* scaled * (sqrt (pi) / 2);
  endfor
  y(far) = sign (side) .* r;

endfunction

## Only up to rounding does Octave give real data a conjugate-symmetric
## transform, and such data a real one.
function y = transformed (name, x, varargin)

  if (iscomplex (x) && imag (x(1)) == 0)
    x = reshape (x, size (x));  # which makes it real if it can
  endif
  y = feval (name, x, varargin{:});
  if (isreal (y))
    return;
  endif
  switch (name(end))
    case "2"
      dims = 1:2;
    case "n"
      dims = 1:ndims (y);
    otherwise
      dims = [varargin(2:end), find(size (x) != 1, 1), find(size (y) != 1, 1), 1]{1};
  endswitch
  sz = size (y, 1:max ([ndims(x), ndims(y), dims]));
  if (! size_equal (x, y))
    x = resize (full (x), sz);
  endif
  part = mirror = repmat ({":"}, size (sz));
  entry = image = num2cell (ones (size (sz)));
  for d = dims
    mirror{d} = [1, sz(d):-1:2];
    [entry{d}, image{d}] = deal (min (2, sz(d)), sz(d));
  endfor

  ## Most data has no symmetry, and comparing one pair of entries shows that.
  if (x(entry{:}) == x(image{:})' && all ((x == conj (x(mirror{:})))(:)))
    y = real (y);
  elseif (isreal (x))
    ## In a forward transform, Octave itself fills the slices that are not their own mirror images.
    if (name(1) == "f")
      d = dims(1);
      part{d} = mirror{d} = find (mirror{d} == 1:sz(d));
    endif
    y(part{:}) = y(part{:}) / 2 + conj (y(mirror{:})) / 2;
  endif

endfunction

## Asked for more than a sparse matrix has, Octave returns zeros or fails.
function varargout = first_nonzeros (S, n, varargin)

  if (isscalar (n) && isindex (n) && n > nnz (S))
    n = max (nnz (S), 1);
  endif
  [varargout{1:nargout}] = find (S, n, varargin{:});

endfunction

## Octave miscounts along a vector's dimension of 1, and with up to three edges
## in an N-d array.  It counts rightly down the columns of a matrix.
function varargout = histogram (x, varargin)

  dim = [varargin(2:end), find(size (x) > 1, 1)];
  if (! (any (nargin == [2, 3]) && ! isempty (x) && ! isempty (varargin{1})
         && isscalar (dim{1}) && isindex (dim{1}, ndims (x))))
    [varargout{1:nargout}] = histc (x, varargin{:});
    return;
  endif
  [X, order] = as_columns (x, dim{1});
  copies = 1 + (rows (X) == 1);
  [varargout{1:nargout}] = histc (repmat (X, copies, 1), varargin{1}, 1);
  varargout{1} = from_columns (varargout{1} / copies, x, dim{1}, order);
  if (nargout > 1)
    varargout{2} = from_columns (varargout{2}(1:rows (X), :), x, dim{1}, order);
  endif

endfunction

## For one output Octave forms L + U - I, which rounds small pivots away.
function outputs = incomplete_lu (args, count)

  [outputs{1:max (count, 2)}] = ilu (args{:});
  if (count == 1)
    outputs = {(outputs{1} - speye (size (args{1}))) + outputs{2}};
  endif

endfunction

## Octave 11 gives 0 where a complex sum is not finite.  Octave 7's geometric
## and harmonic means do not go part by part.
function m = complex_mean (x, varargin)

  if (any (strcmp (varargin, "g") | strcmp (varargin, "h")))
    m = mean (x, varargin{:});
    return;
  endif
  if (any (strcmpi (varargin, "omitnan")))
    x(isnan (x)) = complex (NaN, NaN);
  endif
  m = complex (mean (real (x), varargin{:}), mean (imag (x), varargin{:})) + 0;

endfunction

## Octave 11 permutes its result if every line has a NaN.
function m = shaped_median (x, varargin)

  m = median (x, varargin{:});
  if (numel (m) > 1 && all (isnan (m(:))))
    dims = [varargin(cellfun ("isnumeric", varargin)), find(size (x) != 1, 1)]{1};
    sz = size (x);
    sz(dims(dims <= ndims (x))) = 1;
    m = reshape (m, sz);
  endif

endfunction

## Octave 7 writes past the end of a quotient by a tall diagonal matrix, but not
## of its transpose.
function X = over_diagonal (A, D)

  if (rows (D) > columns (D) && ismatrix (A) && columns (A) == columns (D))
    X = mldivide (D.', A.').';
  else
    X = A / D;
  endif

endfunction

## Octave gives Inf for a finite negative P.
function y = negative_norm (x, p, varargin)

  y = norm (x, p, varargin{:});
  if (isinf (p) || isempty (x))
    return;
  endif
  moduli = abs (double (full (x)));
  if (nargin == 2)
    moduli = moduli(:);
  endif
  dim = 1 + any (strcmpi (varargin, "rows"));
  ## Divided by the least modulus, the powers neither overflow nor all vanish.
  scale = min (max (min (moduli, [], dim), eps (0)), realmax);
  p = double (p);
  y = cast (sum ((moduli ./ scale) .^ p, dim) .^ (1 / p) .* scale, class (y));

endfunction

## A column for each slice of x that spans the dimensions DIMS.
function [X, order] = as_columns (x, dims)

  is_spanned = any ((1:ndims (x)) == dims(:), 1);
  order = [find(is_spanned), find(! is_spanned)];
  X = reshape (permute (x, order), prod (size (x)(is_spanned)),
               prod (size (x)(! is_spanned)));

endfunction

## Puts the columns of Y in the places of those slices, along the first of DIMS.
function y = from_columns (Y, x, dims, order)

  sz = size (x);
  sz(dims(dims <= ndims (x))) = 1;
  sz(order(1)) *= rows (Y);
  y = ipermute (reshape (Y, sz(order)), order);

endfunction
