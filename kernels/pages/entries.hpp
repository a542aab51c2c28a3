// SPDX-License-Identifier: GPL-3.0-or-later
// The entries of gla_pages_ops, which says what each does, and their helpers.
#pragma once

#include "gla/pages.h"

namespace gla::pages {

// any_size.hip
gla_status number(int64_t *numbers, int64_t count, const gla_dims *own, const gla_dims *dims);
gla_status copy_pages(const gla_page_copy *copy);
gla_status multiply_pages(const gla_dense *c, const gla_dense *a, const gla_dense *b,
                          bool symmetric);
gla_status mark_failures(const gla_dense *r, const int64_t *failures, double *p, bool *any);

// small.hip
bool product_is_small(const gla_dense &c, const gla_dense &a);
gla_status multiply_small(const gla_dense &c, const gla_dense &a, const gla_dense &b);
bool is_small(gla_type type, int64_t order, int64_t columns);
gla_status solve(const gla_dense *x, const gla_dense *a, const gla_dense *b,
                 gla_pivot_report report, bool *any);
gla_status cholesky(const gla_dense *r, const gla_dense *a, int64_t *failures);

// large_lu.hip
gla_status lu(const gla_dense *factors, const gla_dense *a, const unsigned *findings, bool finite,
              int32_t *swaps, int32_t *sources);

// large.hip
gla_status norms(const gla_dense *a, double *norms);
extern gla_large_page_ops large_ops;

} // namespace gla::pages
