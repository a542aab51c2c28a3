## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Dimensions, counts, orders, weights and sizes may themselves be gpuArrays.

## Each row is a function and its arguments.  The first argument goes to the
## device, with each other numeric one in turn, and then with all of them.
%!function assert_any_placement (calls)
%!  for call = calls
%!    [f, args] = deal (call{1}{1}, call{1}(2:end));
%!    expected = f (args{:});
%!    numeric = find (cellfun (@isfloat, args));
%!    for moved = [num2cell(numeric), {numeric}]
%!      placed = args;
%!      for k = union (numeric(1), moved{1})
%!        placed{k} = gpuArray (args{k});
%!      endfor
%!      try
%!        assert_same (f (placed{:}), expected, 1e-13);
%!      catch failure
%!        error ("%s with arguments %s on the device: %s", func2str (f), mat2str (moved{1}), failure.message);
%!      end_try_catch
%!    endfor
%!  endfor
%!endfunction

%!shared X, M, S, v
%! X = reshape (mod ((1:24) .^ 2, 11), 2, 3, 4) + 1;
%! M = magic (4);
%! S = sparse (M .* (M > 5));
%! v = [3, 1, 4, 1, 5];

%!test # dimensions
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for f = {@sum, @prod, @sumsq, @mean, @median, @any, @all, @cumsum, @cumprod, @cummax, @cummin, ...
%!          @sort, @center, @range, @bounds, @flip, @fftshift, @ifftshift, @shiftdim}
%!   assert_any_placement ({{f{1}, X, 2}});
%! endfor
%! assert_any_placement ({{@max, X, [], 2}, {@min, S, [], 2}, {@sum, S, 2}, ...
%!                        {@dot, X, X, 2}, {@cross, X, X + 1, 2}, {@permute, X, [2, 3, 1]}, ...
%!                        {@ipermute, X, [2, 3, 1]}, {@rotdim, X, 1, [1, 3]}, {@histc, X, 1:5, 2}});

%!test # weights
%! warning ("error", "gpulinalg:host-fallback", "local");
%! for f = {@var, @std}
%!   assert_any_placement ({{f{1}, X, 0, [1, 3]}, {f{1}, X, 1, [3, 2]}, {f{1}, X, [], 2}, {f{1}, X, 1}, ...
%!                          {f{1}, X, [1, 2, 3], 2}, {f{1}, X, 1, "all"}});
%! endfor
%! assert_any_placement ({{@zscore, X, 1, 2}, {@cov, M, 1}, {@trapz, [1, 2, 4], X, 2}, {@cumtrapz, [1, 2, 4], X, 2}});

%!test # orders and counts
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_any_placement ({{@diff, X, 2, 3}, {@norm, v, 3}, {@norm, M, 3, "rows"}, {@norm, S, 1}, {@vecnorm, X, 3, 2}, ...
%!                        {@nth_element, X, [1, 2], 2}, {@sortrows, M, [-2, 1]}, {@quantile, X, [0.2, 0.5], 2, 7}, ...
%!                        {@prctile, X, [20, 50], 2}, {@find, v, 2}, {@find, S, 2, "last"}, {@rot90, M, 3}, ...
%!                        {@circshift, X, 1, 2}, {@circshift, X, [1, 2]}, {@repelem, v, [1, 0, 2, 1, 1]}, ...
%!                        {@repelem, M, 2, 3}, {@diag, M, 1}, {@tril, M, 1}, {@triu, S, -1}, ...
%!                        {@spdiags, S, [0, 1]}, {@polyval, [1, 2, 3], v, [], [1, 2]}});

%!test # sizes
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_any_placement ({{@reshape, X, [6, 4]}, {@reshape, X, [], 4}, {@reshape, S, 2, 8}, {@repmat, M, [2, 1, 2]}, ...
%!                        {@repmat, S, 2, 3}, {@postpad, X, 5, 0, 2}, {@prepad, X, 5, 7, 2}, ...
%!                        {@sparse, [1, 2], [2, 3], [5, 6], 4, 4}, {@spdiags, M(:,1:2), [0, 1], 4, 4}, ...
%!                        {@sub2ind, [2, 3], [1, 2], [3, 1]}, {@accumarray, [1; 3], [2; 4], [4, 1]}});

%!testif ; has_vendor_fft ()
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_any_placement ({{@fft, X, 4, 2}, {@ifft, X, [], 3}, {@fft2, X, 4, 2}, {@fftn, X, [2, 2, 2]}});

%!test # the fallback
%! warning ("off", "gpulinalg:host-fallback", "local");
%! assert_any_placement ({{@mode, X, 2}, {@moment, X, 2, 2}, {@filter, [1, 2], 1, X, [], 2}, {@resize, M, [2, 5]}, ...
%!                        {@cumsum, S, 2}, {@repelem, S, 2, 3}, {@movmean, v, 3}});
