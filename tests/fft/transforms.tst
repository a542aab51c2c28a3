## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Fourier transforms.  Where they cannot run on the device, the same answers
## must come from the fallback.

%!function assert_transform (f, X, varargin)
%!  if (has_vendor_fft ())
%!    warning ("error", "gpulinalg:host-fallback", "local");
%!  else
%!    warning ("off", "gpulinalg:host-fallback", "local");
%!  endif
%!  G = gpuArray (X);
%!  Y = f (G, varargin{:});
%!  assert (isgpuarray (Y));
%!  expected = f (X, varargin{:});
%!  assert ({underlyingType(Y), size(Y), issparse(Y)}, {class(expected), size(expected), false});
%!  unit = eps (merge (isa (X, "single"), single (1), 1));
%!  assert (norm (gather (Y)(:) - expected(:)) <= 20 * unit * norm (double (expected(:))));
%!  assert (gather (G), X);
%!endfunction

%!function X = random_array (sizes, type)
%!  X = reshape (random_of_type (prod (sizes), 1, type), sizes);
%!endfunction

%!function Y = mirror_image (X, dims)
%!  subscripts = repmat ({":"}, 1, ndims (X));
%!  for d = dims
%!    subscripts{d} = [1, size(X, d):-1:2];
%!  endfor
%!  Y = X(subscripts{:});
%!endfunction

%!shared
%! randn ("state", 1);

%!test # every type along every dimension, with even, odd and prime lengths
%! for type = 1:4
%!   X = random_array ([4, 23, 9], type);
%!   for dim = 1:3
%!     assert_transform (@fft, X, [], dim);
%!     assert_transform (@ifft, X, [], dim);
%!   endfor
%! endfor

%!test # lengths that cut and pad
%! for type = [1, 4]
%!   X = random_array ([4, 3, 9], type);
%!   for dim = 1:3
%!     assert_transform (@fft, X, 1, dim);
%!     assert_transform (@fft, X, 2, dim);
%!     assert_transform (@ifft, X, 16, dim);
%!   endfor
%! endfor

%!test # the first dimension that is not 1
%! for sizes = {[1, 1], [9, 1], [1, 9], [1, 1, 9], [9, 2]}
%!   assert_transform (@fft, random_array (sizes{1}, 1));
%!   assert_transform (@ifft, random_array (sizes{1}, 3), 4);
%! endfor

%!test # pages
%! for type = 1:4
%!   for sizes = {[4, 9], [9, 4, 3], [1, 9], [1, 1, 3]}
%!     assert_transform (@fft2, random_array (sizes{1}, type));
%!     assert_transform (@ifft2, random_array (sizes{1}, type));
%!   endfor
%!   assert_transform (@fft2, random_array ([6, 5, 3], type), 4, 9);
%!   assert_transform (@ifft2, random_array ([6, 4, 3], type), 9);
%! endfor

%!test # whole arrays, also of more dimensions than the library takes
%! for type = 1:4
%!   for sizes = {[4, 9], [3, 1, 4, 5], [3, 4, 5, 2], [3, 2, 2, 3, 2, 2, 3]}
%!     assert_transform (@fftn, random_array (sizes{1}, type));
%!     assert_transform (@ifftn, random_array (sizes{1}, type));
%!   endfor
%!   assert_transform (@fftn, random_array ([5, 2, 3], type), [3; 4; 5]);
%!   assert_transform (@fftn, random_array ([5, 2, 3], type), [4, 9, 1]);
%!   assert_transform (@ifftn, random_array ([2, 2, 2, 3], type), [3, 4, 5, 2]);
%!   assert_transform (@ifftn, random_array (2 * ones (1, 7), type), [3, 2, 2, 3, 2, 2, 3]);
%! endfor

%!test # more than one block's work, and a long prime
%! assert_transform (@fft2, random_array ([128, 96], 1));
%! assert_transform (@ifft, random_array ([1, 4099], 3));

%!test # other kinds, classes and views
%! Z = random_array ([4, 4], 3);
%! for X = {real(Z) > 0, sparse(Z), sparse(real (Z) > 0), diag(Z(:,1)), eye(4)(:,[2, 4, 1, 3]), 1:4}
%!   assert_transform (@fft, X{1}, 9, 2);
%!   assert_transform (@ifft2, X{1});
%! endfor
%! for view = {@ctranspose, @transpose, @conj, @tril, @(X) X(:,1)', @(X) X .* conj (X)}
%!   assert_transform (@(X) fft (view{1} (X)), Z);
%!   assert_transform (@(X) ifft (view{1} (X), 9), Z);
%! endfor
%! assert_transform (@fft, Z, int8 (9), single (2));
%! assert_transform (@fft, [true, false], [], 1);
%! assert_transform (@fftn, true);

%!test # no entries
%! for X = {[], zeros(0, 3), zeros(3, 0, "single"), zeros(2, 0, 2)}
%!   for f = {@fft, @ifft2, @(X) fft(X, 2), @(X) fft2(X, 2, 2), @(X) ifft(X, [], 2)}
%!     assert_transform (f{1}, X{1});
%!   endfor
%! endfor
%! assert_transform (@fft, ones (2), 0);
%! assert_transform (@fft2, 1, 0, 3);

## Octave 7 divides by zero here, or finds no plan.
%!test
%! assert (size (fftn (gpuArray (ones (0, 3)))), [0, 3]);
%! assert (size (ifftn (gpuArray (ones (2)), [3, 0])), [3, 0]);
%! assert (size (fft2 (gpuArray (ones (2, 2, 0)))), [2, 2, 0]);

## Real data, also if it is still stored as complex.
%!test
%! warning (merge (has_vendor_fft (), "error", "off"), "gpulinalg:host-fallback", "local");
%! cases = {@(X) fft (X, [], 1), @(X) ifft (X, [], 1), 1, [23, 4]
%!          @(X) fft (X, [], 2), @(X) ifft (X, [], 2), 2, [4, 23, 9]
%!          @(X) fft (X, [], 2), @(X) ifft (X, [], 2), 2, [3, 22]
%!          @fft2, @ifft2, 1:2, [22, 11, 2]
%!          @ifftn, @fftn, 1:3, [4, 23, 2]
%!          @fftn, @ifftn, 1:4, [3, 4, 5, 11]};
%! for row = cases'
%!   [there, back, dims, sizes] = row{:};
%!   for type = 1:2
%!     X = random_array (sizes, type);
%!     for G = {gpuArray(X), (gpuArray (X) * 1i) * -1i}
%!       Y = there (G{1});
%!       assert (gather (Y), conj (mirror_image (gather (Y), dims)));
%!       assert (isreal (back (Y .* Y)));
%!       assert_same (back (Y), X, 20 * eps (class (X)));
%!     endfor
%!   endfor
%! endfor

## One entry that breaks the symmetry, wherever it is, keeps the inverse complex.
%!test
%! Y = fft2 (randn (4, 3));
%! for k = 1:numel (Y)
%!   Z = Y;
%!   Z(k) += 1i;
%!   assert_transform (@ifft2, Z);
%!   Z = real (Y);
%!   Z(k) += 1i;
%!   assert_transform (@fft2, Z);
%! endfor

%!testif ; has_vendor_fft () # nothing is downloaded before the result is used
%! G = gpuArray (randn (4, 9));
%! assert (downloaded_by (@() ifft2 (fft2 (G) .* 2)), 0);

%!test # NaN spoils its own column and no other
%! warning ("off", "gpulinalg:host-fallback", "local");
%! X = [1, 1; 2, NaN; 3, 3; 4, 4];
%! Y = gather (fft (gpuArray (X)));
%! assert (Y(:,1), fft (X(:,1)), 40 * eps);
%! assert (all (isnan (Y(:,2))));

%!test # Octave's own tests
%! warning ("off", "gpulinalg:host-fallback", "local");
%! on_device = @(block) regexprep (block, '\<(i?fft[2n]?) \((?!\))',
%!                                 "feval (@(x, varargin) gather ($1 (gpuArray (x), varargin{:})), ");
%! run_octave_tests ("fft.cc-tst", on_device);
%! run_octave_tests ("fft2.cc-tst", on_device);

%!error <DIM must be a valid dimension> fft (gpuArray (ones (2)), [], 3)
%!error <cannot be NaN> ifft (gpuArray (ones (2)), NaN)
%!error <SIZE must be a vector> fftn (gpuArray (ones (2)), [2, 2, 2])
%!error <SIZE must be a vector> fftn (gpuArray (ones (2)), 2)
%!error <Invalid call> fft2 (gpuArray (1), 1, 1, 1)

%!testif ; has_vendor_fft ()
%! fail ("fft (gpuArray (ones (2)), 2^50)", "out of GPU memory");
%! fail ("fft2 (gpuArray (ones (2)), 2^50, 2^50)", "overflows");

## The stand-in's plans hold 16 bytes for each point.
%!testif ; on_emulator ()
%! transform = @(n) fft (gpuArray (1), n);
%! arrayfun (@(n) size (transform (n), 1), 300:339);
%! before = gpuDevice ().AvailableMemory;
%! arrayfun (@(n) size (transform (n), 1), 339:-1:260);
%! assert (gpuDevice ().AvailableMemory >= before);

%!testif ; on_emulator () # a library that refuses a size, or does nothing
%! code = "disp (gather (fft (gpuArray (ones (1, 9))))(1))";
%! assert (regexp (run_child (code, "GLA_EMULATOR_LONGEST_FFT=8"), 'no plan for this size.*\n9\n'));
%! assert (regexp (run_child (code, "GLA_EMULATOR_LIBRARIES_LACK_CODE=1"),
%!                 'hipFFT cannot be used.*\n9\n'));

%!testif ; on_emulator () # plans do not outlive their card
%! run_child ({"warning ('error', 'gpulinalg:host-fallback');"
%!             "for card = [1, 2, 1]"
%!             "  gpuDevice (card);"
%!             "  assert (gather (fft (gpuArray (1:8))), fft (1:8), 1e-14);"
%!             "endfor"});
