// SPDX-License-Identifier: GPL-3.0-or-later
// The triangular family's entries in the back-end table.
#include "triangular/product.hpp"
#include "triangular/solve.hpp"

namespace gla {

gla_triangular_ops triangular_ops = {multiply, leaf_order,  solve_leaf,  measure_diagonal,
                                     norm1,    factor_leaf, is_hermitian};

} // namespace gla
