// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/operators/operands.h"

#include <inttypes.h>

gla_status gla_check_operands(gla_matrix a, gla_matrix b, int64_t inner_a, int64_t inner_b) {
  if (inner_a != inner_b)
    return GLA_FAIL(GLA_NONCONFORMANT,
                    "nonconformant arguments (A is %" PRId64 "x%" PRId64 ", B is %" PRId64
                    "x%" PRId64 ")",
                    a.rows, a.cols, b.rows, b.cols);
  const bool a_is_sparse = a.kind == GLA_KIND_SPARSE;
  if ((a_is_sparse || b.kind == GLA_KIND_SPARSE) && gla_is_single(a_is_sparse ? b.type : a.type))
    return GLA_FAIL(GLA_INVALID_ARGUMENT, "%s is sparse, so %s must be double, not single",
                    a_is_sparse ? "A" : "B", a_is_sparse ? "B" : "A");
  return GLA_OK;
}

gla_status gla_scale(gla_call *call, gla_matrix *out, gla_scaling scaling, gla_matrix a,
                     gla_matrix b) {
  if (gla_is_sparse(a) || gla_is_sparse(b)) {
    GLA_TRY(gla_require_sparse_arithmetic(call, a, b));
    return gla_sparse_scale(call, out, scaling, a, b);
  }
  GLA_TRY(gla_require_array(call, a));
  return gla_array_scale(call, out, scaling, a, b);
}
