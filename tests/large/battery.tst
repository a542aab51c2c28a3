## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The battery of hard inputs, at an order where the libraries take their blocked
## paths and pages count as large.

%!testif ; has_vendor_solver () && has_vendor_gemm ()
%! run_battery ("square", 130);

%!testif ; has_vendor_solver () && has_vendor_gemm ()
%! run_battery ("hermitian", 130);

%!testif ; has_vendor_solver () && has_vendor_gemm ()
%! run_battery ("triangular", 130);

%!testif ; has_vendor_solver () && has_vendor_gemm ()
%! run_battery ("tall", 130);

%!testif ; has_vendor_solver () && has_vendor_gemm ()
%! run_battery ("wide", 130);
