// SPDX-License-Identifier: GPL-3.0-or-later
// The entries of gla_direct_ops, which says what each does.
#pragma once

#include "gla/direct.h"

namespace gla::direct {

gla_status inspect(gla_structure *structure, const gla_csr *a);
gla_status compare_patterns(bool *equal, const gla_csr *a, const gla_csr *b);
gla_status scale_rows(double *row_scales, double *column_sizes, const gla_csr *a);
gla_status residual(const gla_dense *r, gla_residual_sizes *sizes, const gla_csr *a,
                    const gla_dense *x, const gla_dense *b);
gla_status factor_fronts(const gla_fronts *f, const gla_pivots *pivots, const gla_csr *a,
                         gla_shape part, const int64_t *levels, int64_t level_count, void *updates);
gla_status sweep(const gla_dense *x, const gla_fronts *f, gla_shape triangle, const gla_dense *b);
gla_status write_factor(const gla_csr *out, const gla_fronts *f);
gla_status factor_band(const gla_band_factors *f, void *pivots, const gla_csr *a);
gla_status solve_band(const gla_dense *x, const gla_band_factors *f, const gla_dense *b);

// Not an entry. Sets the fronts to the entries of `a`, and to zero elsewhere.
gla_status fill_fronts(const gla_fronts &f, const gla_csr &a, gla_shape part);

} // namespace gla::direct
