// SPDX-License-Identifier: GPL-3.0-or-later
// The dense family's product.
#include "dense/entries.hpp"
#include "dense/own_product.hpp"

namespace gla {

gla_status multiply(const gla_dense *c, const gla_dense *a, const gla_dense *b, gla_update update) {
  return own_multiply(c, a, b, update);
}

} // namespace gla
