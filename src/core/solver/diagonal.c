// SPDX-License-Identifier: GPL-3.0-or-later
// The diagonal matrices that decompositions and inverses are built from.
#include "core/array/parts.h"
#include "core/solver/parts.h"

gla_matrix gla_on_diagonal(gla_matrix values, int64_t rows, int64_t cols) {
  return gla_as_diagonal(values, rows, cols).matrix;
}

gla_status gla_new_identity(gla_call *call, gla_matrix *out, gla_type type, int64_t order) {
  const gla_recipe identity = {.contents = GLA_IDENTITY, .type = gla_real_type(type)};
  return gla_create(call, out, identity, order, order);
}

gla_status gla_divide_identity(gla_call *call, gla_matrix *out, gla_matrix d) {
  gla_matrix identity;
  GLA_TRY(gla_new_identity(call, &identity, d.type, d.rows));
  return gla_array_scale(call, out, GLA_LEFT_DIVIDE, d, identity);
}
