// SPDX-License-Identifier: GPL-3.0-or-later
// The leaves of the core's recursions, and what it asks about a matrix before starting them.
#pragma once

#include "gla/triangular.h"

namespace gla {

int64_t leaf_order(int64_t right_hand_sides);
gla_status solve_leaf(const gla_dense *t, const gla_dense *x);
gla_status factor_leaf(const gla_dense *a, int64_t offset, int64_t *failure);
gla_status measure_diagonal(const gla_dense *column, gla_diagonal_range *range);
gla_status norm1(const gla_dense *a, double *norm);
gla_status is_hermitian(const gla_dense *a, bool *hermitian);

} // namespace gla
