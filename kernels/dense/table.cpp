// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the dense family.
#include "dense/entries.hpp"

namespace gla {

gla_dense_ops dense_ops = {
    .copy = copy,
    .scatter = scatter,
    .survey = survey,
    .random = random,
    .multiply = multiply,
    .mirror = mirror,
    .leaf_order = leaf_order,
    .solve_leaf = solve_leaf,
    .measure_diagonal = measure_diagonal,
    .norm1 = norm1,
    .cholesky_leaf_order = cholesky_leaf_order,
    .cholesky_leaf = cholesky_leaf,
    .is_hermitian = is_hermitian,
};

} // namespace gla
