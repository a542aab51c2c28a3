// SPDX-License-Identifier: GPL-3.0-or-later
// The product's kernels for one type. Each type has a file, so that they compile in parallel.
#include "dense/product_by_type.hpp"
#include "dense/product_choice.hpp"

namespace gla {

gla_status multiply_complex_single(const gla_dense &c, const gla_dense &a, const gla_dense &bt,
                                   gla_update update) {
  return multiply_as<Complex<float>>(c, a, bt, update);
}

} // namespace gla
