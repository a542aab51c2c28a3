// SPDX-License-Identifier: GPL-3.0-or-later
// C = A * B for dense matrices, either of which may be triangular.
#include "core/triangular.h"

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

gla_status gla_dense_product(gla_call *call, gla_matrix *out, gla_matrix a, gla_part a_part,
                             gla_matrix b, gla_part b_part) {
  const gla_type type = gla_common_type(a.type, b.type);
  const bool no_terms = gla_is_empty(a) || gla_is_empty(b);
  GLA_TRY((no_terms ? gla_new_zeros : gla_new_dense)(call, out, type, a.rows, b.cols));
  out->narrowable = gla_is_complex(type);
  if (no_terms)
    return GLA_OK;

  gla_masked left;
  gla_masked right;
  GLA_TRY(gla_mask(call, &left, a, a_part, type));
  GLA_TRY(gla_mask(call, &right, b, b_part, type));
  out->shape = (gla_shape)(left.matrix.shape & right.matrix.shape);
  const gla_dense views[] = {gla_dense_view(*out), gla_masked_view(left), gla_masked_view(right)};
  return call->backend->dense->multiply(&views[0], &views[1], &views[2], GLA_ASSIGN);
}
