## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The choices of a consumer card, at sizes where it emulates double products and
## cuts its work into several launches.

%!testif ; has_vendor_gemm ()
%! with_consumer_tuning ("assert_entrywise_bounds ('square', 520, 1);");

%!testif ; has_vendor_gemm ()
%! with_consumer_tuning ("assert_entrywise_bounds ('triangular', 700, 3);");

%!testif ; has_vendor_gemm ()
%! with_consumer_tuning ("assert_entrywise_bounds ('hermitian', 1100, 1);");

%!testif ; has_vendor_gemm ()
%! with_consumer_tuning ({"for gemm = {'vendor', 'own'}"
%!                        "  setenv ('GPULINALG_GEMM', gemm{1});"
%!                        "  assert_product (2500, 2300, 2200, 'full', 'full', 1);"
%!                        "  assert_product (2500, 2500, 2200, 'lower', 'full', 2);"
%!                        "endfor"
%!                        "assert_solve (500, 40000, 1, 'lower', 'left');"});

%!testif ; canUseGPU () # counts beyond the digits of a float
%! with_consumer_tuning ({"n = 2^25 + 3; mask = true (n, 1, 'gpuArray');"
%!                        "assert (gather ([sum(mask), mean(mask), all(mask)]), [n, 1, 1]);"
%!                        "assert (isequal (cumsum (mask), gpuArray.colon (1, n)'));"});
