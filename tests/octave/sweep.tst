## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Octave's common functions give Octave's answers on gpuArrays, on the device
## or through the fallback.

%!function outputs = outcome (f, count, x)
%!  outputs = cell (1, count);
%!  try
%!    [outputs{:}] = f (x);
%!  catch failure
%!    outputs = failure.message;
%!  end_try_catch
%!endfunction

%!function compare (observed, expected)
%!  if (ischar (observed) && ! ischar (expected))
%!    error ("%s", observed);
%!  elseif (ischar (expected) && ! ischar (observed))
%!    error ("no error, where Octave says: %s", expected);
%!  elseif (iscell (expected))
%!    assert_same (observed, expected, [1e-10, 1e-5]);
%!  endif
%!endfunction

## Each call is an expression in x, or a function's name.
%!function sweep (calls, count = 1)
%!  guard = silence_warnings ();
%!  A = [4, 1, 0; -2, 5, 0.5; 0, 3, 6];
%!  operands = {A, A + 1i * triu(A'), sparse(A), single(A), int16(A)};
%!  failures = "";
%!  for call = calls
%!    f = str2func (["@(x) ", regexprep(call{1}, '^(\w+)$', "$1 (x)")]);
%!    accepted = false;
%!    for X = operands
%!      expected = outcome (f, count, X{1});
%!      accepted |= iscell (expected);
%!      try
%!        compare (outcome (f, count, gpuArray (X{1})), expected);
%!      catch failure
%!        failures = sprintf ("%s\n%s, for a %s: %s", failures, call{1},
%!                            typeinfo (X{1}), failure.message);
%!      end_try_catch
%!    endfor
%!    if (! accepted)
%!      failures = sprintf ("%s\n%s: %s", failures, call{1}, expected);
%!    endif
%!  endfor
%!  if (! isempty (failures))
%!    error ("%s", failures);
%!  endif
%!endfunction

%!test # element-wise
%! sweep (ostrsplit (["abs acos acosh angle arg asin asinh atan atanh cbrt ceil ", ...
%!                    "conj cos cosd cosh cot(x+1) csc(x+1) deg2rad erf erfc exp expm1 fix ", ...
%!                    "floor gamma gammaln imag isfinite isinf isna isnan log log10 ", ...
%!                    "log1p log2 rad2deg real round sec sign signbit sin sinc sind ", ...
%!                    "sinh sqrt tan tanh eps nextpow2 pow2 not uminus"], " "));
%! sweep ({"atan2 (x, 2)", "hypot (x, 2)", "mod (x, 3)", "rem (x, 3)", "power (x, 2)", ...
%!         "xor (x, x > 1)", "nthroot (x, 3)", "besselj (0, x)", "merge (x > 1, x, -x)", ...
%!         "bitand (abs (fix (x)), 3)", "gcd (fix (x), 6)", "bsxfun (@plus, x, x(1, :))", ...
%!         "arrayfun (@(y) y + 1, x)", "plus (x, x, x)", "x ^ 2", "2 ^ x"});

%!test # conversion
%! sweep ({"double", "single", "logical", "complex", "full", "sparse", "int32", "uint8", ...
%!         "cast (x, 'single')", "num2cell", "mat2cell (x, [1, 2], 3)", "num2str", ...
%!         "mat2str", "int2str", "rat", "typecast (x(:), 'single')", "char (65 + abs (x))", ...
%!         "cell2mat ({x, x})"});

%!test # sums, statistics, sorting and sets
%! sweep (ostrsplit (["all any cummax cummin cumprod cumsum cumtrapz diff max mean ", ...
%!                    "meansq median min mode nnz prod range std sum sumsq trapz var ", ...
%!                    "cov corr zscore center kurtosis skewness sort sortrows unique ", ...
%!                    "gradient del2 find nonzeros vecnorm issorted(x(:))"], " "));
%! sweep ({"dot (x, x)", "histc (x, 0:6)", "quantile (x, 0.5)", "ismember (x, [1, 5])", ...
%!         "union (x, 7)", "intersect (x, 5)", "setdiff (x, 5)", "lookup (0:6, x)", ...
%!         "accumarray ([1; 2; 1], x(:, 1))", "movmean (x, 3)"});
%! sweep ({"sort", "max", "min", "cummax", "size"}, 2);
%! sweep ({"find", "unique"}, 3);

%!test # rearranging
%! sweep ({"diag", "tril", "triu", "flip", "fliplr", "flipud", "rot90", "squeeze", "vec", ...
%!         "vech", "fftshift", "transpose", "ctranspose", "shiftdim", "circshift (x, 1)", ...
%!         "permute (x, [2, 1])", "reshape (x, 1, [])", "repmat (x, 1, 2)", ...
%!         "repelem (x, 1, 2)", "resize (x, 2, 4)", "postpad (x, 4)", "blkdiag (x, 1)", ...
%!         "cat (1, x, x)", "cat (3, x, x)", "horzcat (x, x)", "vertcat (x, 1:3)", ...
%!         "kron (x, x)", "toeplitz (x(:, 1))", "hankel (x(:, 1))", "vander (x(:, 1))", ...
%!         "linspace (x(1), x(2), 3)", "zeros (2, 'like', x)", "ones (2, 'like', x)", ...
%!         "sub2ind ([9, 9], real (x(1)), 2)", "deal", "nzmax (full (x))"});
%! sweep ({"meshgrid (x(:, 1), 1:2)", "ndgrid (x(:, 1), 1:2)", "cart2pol (x, x')"}, 2);

%!test # linear algebra
%! sweep (ostrsplit (["balance cond det eig expm hess inv logm norm null orth pinv ", ...
%!                    "rank rcond rref schur sqrtm svd trace isdiag istril istriu ", ...
%!                    "issymmetric ishermitian isdefinite poly"], " "));
%! sweep ({"chol (x' * x)", "cholinv (x' * x)", "norm (x, 1)", "norm (x, 'fro')", ...
%!         "norm (x(:), 3)", "x \\ x(:, 1)", "x(1, :) / x", "linsolve (x, x(:, 1))", ...
%!         "cross (x(:, 1), x(:, 2))", "sylvester (x, x, x)", "isbanded (x, 1, 1)"});
%! sweep ({"eig", "qr (full (x))", "bandwidth"}, 2);
%! sweep ({"lu", "svd"}, 3);

%!test # sparse matrices
%! sweep ({"spones", "spfun (@exp, x)", "amd", "colamd", "symamd", "symrcm", "etree", ...
%!         "dmperm", "sprank", "ichol (x' * x)", "ilu", "spdiags", ...
%!         "spdiags (x, -1:1, 3, 3)", "sparse ([1, 2, 3], [3, 1, 2], x(:, 1))"});

%!test # polynomials, interpolation and signals
%! sweep ({"fft", "ifft", "fft2", "fftn", "detrend", "unwrap", "conv2 (x, x)", ...
%!         "conv (x(:, 1), x(:, 2))", "filter (1, [1, 0.5], x)", "polyval ([1, 2], x)", ...
%!         "polyfit (1:3, x(1, :), 1)", "polyder (x(2, :))", "roots (x(2, :))", ...
%!         "interp1 (1:3, x, 1.5)", "interp2 (x, 1)", "spline (1:3, x(2, :), 1.5)"});

%!test # results go back to the device, unless they steer the program
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = gpuArray ([2, 1; 1, 2]);
%! assert (cellfun (@isgpuarray, {svd(G), erf(G), fft(G), squeeze(G), rank(G), issymmetric(G)}),
%!         [true, true, true, true, false, false]);

%!test # every method answers help
%! assert (regexp (get_help_text ("@gpuArray/sum"), 'same bits'));
%! assert (regexp (get_help_text ("@gpuArray/schur"), 'on the host'));
%! for name = methods ("gpuArray")'
%!   assert (strfind (get_help_text (["@gpuArray/", name{1}]), ["help ", name{1}]));
%! endfor

## Octave's own takes a third of a second.
%!function print_usage (varargin)
%!  error ("Octave:invalid-fun-call", "Invalid call");
%!endfunction

## No method may read integers as floating-point numbers.
%!test
%! guard = silence_warnings ();
%! ## These print, plot, draw random numbers, write files, or tell a gpuArray from a host array.
%! others = ['^(__|rand|sprand|normest1|condest|eigs|svds|page|class$|isa$|methods|ismethod|', ...
%!           'c?(col|sym)amd$|f?printf|error|warning|MException|csvwrite|dlmwrite|fwrite|imwrite|datestr|convhull|delaunay|griddata)'];
%! names = methods ("gpuArray");
%! names = names(cellfun ("isempty", regexp (names, others)) & cellfun (@exist, names));
%! names = names(cellfun (@(name) isempty (regexp (which (name), '/(plot|gui|image)/|graphics')), names));
%! failures = "";
%! for name = names'
%!   for X = {int32([4, 1; 2, 3]), uint64([3, 1, 2])}
%!     ## Octave 7 misreads a list of dimensions.
%!     takes_list = any (regexp (name{1}, '^(all|any|cumsum|prod|range|sum|sumsq)$'));
%!     for f = {@(x) feval(name{1}, x), @(x) feval(name{1}, x, 2), @(x) feval(name{1}, x, x)}(1:end-takes_list)
%!       try
%!         compare (outcome (f{1}, 1, gpuArray (X{1})), outcome (f{1}, 1, X{1}));
%!       catch failure
%!         failures = sprintf ("%s\n%s in %s, for %s: %s", failures, name{1}, func2str (f{1}),
%!                             class (X{1}), failure.message);
%!       end_try_catch
%!     endfor
%!   endfor
%! endfor
%! assert (numel (names) > 300);
%! assert (failures, "");
