## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Products, solves and factors at sizes that fill a card.

%!shared shapes
%! shapes = {"full", "lower", "upper", "unitlower", "unitupper"};
%! rand ("state", 2);
%! randn ("state", 2);

%!test
%! for type = 1:4
%!   assert_product (2304, 1025, 2176, "full", "full", type);
%!   for trial = 1:2
%!     sizes = 3100 + randi (200, 1, 2);
%!     assert_product (sizes(1), 700, sizes(2), shapes{randi(5, 1, 2)}, type);
%!   endfor
%!   assert_product (2049, 2049, 1, "lower", "full", type);
%!   assert_product (1, 2049, 2049, "full", "unitlower", type);
%!   assert_product (33, 100000, 20, "full", "full", type);
%! endfor
%! assert_product (3200, 3200, 3200, "lower", "lower", 1);

%!test
%! for type = 1:4
%!   for size_and_count = [2500, 1; 2500, 70; 2100, 300; 1100, 2100]'
%!     assert_solve (num2cell (size_and_count){:}, type, shapes{1 + randi(4)},
%!                   {"left", "right"}{randi(2)}, {{}, {"transpose"}, {"ctranspose"}}{randi(3)}{:});
%!   endfor
%! endfor

## More strips of columns than a grid has blocks in y, and than one launch takes.
%!assert (gputrsm ([2, 0; 1, 4], repmat ([2; 9], 1, 600000)), repmat ([1; 2], 1, 600000))
%!test
%! X = gputrsm (single ([2, 0; 1, 4]), repmat (gpuArray (single ([2; 9])), 1, 140e6));
%! assert (gather (nnz (X != [1; 2])), 0);

## More than 2^31 elements in a result.
%!test
%! v = gpuArray (single (1:46341));
%! C = gputrmm (ones (46341, 2, "single"), [v; v], "full", "full");
%! assert (gather (C(end-1:end,end)), single ([92682; 92682]));

## Kernels whose blocks wait for each other give the same bits on every run.
%!test
%! L = tril (gpuArray (randn (3000) + 200 * eye (3000)));
%! for count = [1, 100]
%!   B = gpuArray (randn (3000, count));
%!   X = L \ B;
%!   for run = 1:50
%!     assert (isequal (L \ B, X));
%!   endfor
%! endfor

%!test
%! for type = 1:4
%!   M = random_of_type (1500, 1500, type);
%!   A = M * M' + 1500 * eye (1500);
%!   assert_same (chol (gpuArray (A)), chol (A), 50 * eps (class (A)));
%! endfor

## Each size names the tile that an H100 gives it.
%!test
%! restore = use_gemm ("own");
%! assert_product (3201, 701, 3199, "lower", "upper", 1);       # large
%! assert_product (2305, 2305, 1901, "lower", "full", 1);       # middle
%! assert_product (2049, 1101, 2051, "full", "full", 1);        # middle
%! assert_product (200, 2305, 2305, "full", "unitupper", 1);    # middle, in slices
%! assert_product (2305, 2305, 300, "upper", "full", 1);        # middle, in slices
%! assert_product (1025, 1025, 1025, "upper", "full", 1);       # small
%! assert_product (777, 777, 600, "full", "lower", 1);          # tiny
%! assert_product (2049, 2049, 7, "unitlower", "full", 1);      # slim, in slices
%! assert_product (700, 300, 16, "full", "full", 1);            # slim, in slices
%! assert_product (777, 777, 57, "lower", "full", 1);           # slim, side by side
%! assert_product (20001, 30, 30, "full", "full", 1);           # tall
%! ## Middle tiles, for pages in single precision.
%! A = round (3 * randn (256, 130, 150, "single"));
%! B = round (3 * randn (130, 70, "single"));
%! C = reshape (permute (A, [1, 3, 2]), [], 130) * B;
%! assert_same (pagemtimes (gpuArray (A), B), permute (reshape (C, 256, 150, 70), [1, 3, 2]));
