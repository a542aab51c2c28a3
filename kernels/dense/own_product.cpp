// SPDX-License-Identifier: GPL-3.0-or-later
#include "dense/own_product.hpp"

#include "dense/product_by_type.hpp"

namespace gla {

gla_status own_multiply(const gla_dense *c, const gla_dense *a, const gla_dense *b,
                        gla_update update) {
  TypedProduct *const product =
      gla_is_complex(c->type)
          ? (gla_is_single(c->type) ? multiply_complex_single : multiply_complex_double)
          : (gla_is_single(c->type) ? multiply_single : multiply_double);
  // C.' = B.' * A.' turns a row into a column, and makes the columns of C contiguous.
  const bool transposes =
      c->pages.count > 1 ? c->row_stride != 1 : c->cols > 1 && (c->rows == 1 || c->row_stride != 1);
  const gla_dense bt = gla_dense_transposed(*b);
  return transposes ? product(gla_dense_transposed(*c), bt, *a, update)
                    : product(*c, *a, bt, update);
}

} // namespace gla
