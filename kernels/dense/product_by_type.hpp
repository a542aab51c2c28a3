// SPDX-License-Identifier: GPL-3.0-or-later
// The product by the package's own kernels, for each element type.
#pragma once

#include "gla/dense.h"

namespace gla {

// C = A * Bt.', or C -= that, where C has contiguous columns or is one column.
using TypedProduct = gla_status(const gla_dense &c, const gla_dense &a, const gla_dense &bt,
                                gla_update update);
TypedProduct multiply_single, multiply_double, multiply_complex_single, multiply_complex_double;

} // namespace gla
