// SPDX-License-Identifier: GPL-3.0-or-later
// The entries of gla_dense_ops, which says what each does.
#pragma once

#include "gla/dense.h"

namespace gla {

gla_status copy(const gla_dense *to_view, const gla_dense *from_view);
gla_status scatter(const gla_dense *to, const gla_csr *from);
gla_status survey(const gla_dense *a, unsigned *findings);
gla_status random(const gla_dense *column, const gla_draw *draw);
gla_status mirror(const gla_dense *a, bool hermitian);
gla_status multiply(const gla_dense *c, const gla_dense *a, const gla_dense *b, gla_update update);
int64_t leaf_order(int64_t right_hand_sides);
gla_status solve_leaf(const gla_dense *t, const gla_dense *x, const gla_dense *b);
int64_t cholesky_leaf_order();
gla_status cholesky_leaf(const gla_dense *a, int64_t offset, int64_t *failure);
gla_status measure_diagonal(const gla_dense *column, gla_diagonal_range *range);
gla_status norm1(const gla_dense *a, double factor, double *norm);
gla_status is_hermitian(const gla_dense *a, bool *hermitian);

// Not an entry. Whether our kernels widen this single-precision type, as it does on FP64 tensor
// cores.
gla_status is_summed_in_double(bool *widened, gla_type type);

} // namespace gla
