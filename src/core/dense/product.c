// SPDX-License-Identifier: GPL-3.0-or-later
// C = A * B for dense matrices, either of which may be triangular.
#include "core/dense/dense.h"

static gla_status multiply_columns(gla_call *call, const void *job, int64_t left, int64_t count) {
  const gla_dense *views = job;
  const gla_dense c = gla_dense_block(views[0], 0, left, views[0].rows, count);
  const gla_dense b = gla_dense_block(views[2], 0, left, views[2].rows, count);
  return call->backend->dense->multiply(&c, &views[1], &b, GLA_ASSIGN);
}

gla_status gla_dense_product(gla_call *call, gla_matrix *out, gla_matrix a, gla_part a_part,
                             gla_matrix b, gla_part b_part) {
  const gla_type type = gla_common_type(a.type, b.type);
  const bool no_terms = gla_is_empty(a) || gla_is_empty(b);
  GLA_TRY((no_terms ? gla_new_zeros : gla_new_dense)(call, out, type, a.rows, b.cols));
  if (no_terms)
    return GLA_OK;

  gla_masked left;
  gla_masked right;
  GLA_TRY(gla_mask(call, &left, a, a_part, type));
  GLA_TRY(gla_mask(call, &right, b, b_part, type));
  out->shape = (gla_shape)(left.matrix.shape & right.matrix.shape);
  gla_dense views[] = {gla_dense_view(*out), gla_masked_view(left), gla_masked_view(right)};
  const gla_dense_ops *ops = call->backend->dense;
  if (!gla_is_transpose_of(b, a) || left.unit != right.unit ||
      left.matrix.shape != gla_shape_transposed(right.matrix.shape))
    return right.matrix.shape == GLA_FULL
               ? gla_make_by_panels(call, out, multiply_columns, views)
               : ops->multiply(&views[0], &views[1], &views[2], GLA_ASSIGN);

  // Rounding would make the two triangles differ, and eig and \ would miss the Hermitian algorithm.
  views[0].shape |= GLA_LOWER;
  GLA_TRY(ops->multiply(&views[0], &views[1], &views[2], GLA_ASSIGN));
  return ops->mirror(&views[0], a.conjugate != b.conjugate);
}
