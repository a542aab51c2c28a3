// SPDX-License-Identifier: GPL-3.0-or-later
// The product by the package's own kernels, which take every type, stride and shape.
#pragma once

#include "gla/dense.h"

namespace gla {

// Does what gla_dense_ops says of `multiply`, for any number of pages.
gla_status own_multiply(const gla_dense *c, const gla_dense *a, const gla_dense *b,
                        gla_update update);

} // namespace gla
