// SPDX-License-Identifier: GPL-3.0-or-later
// The triangles of a matrix: hidden behind a mask, or written out.
#include "core/dense/dense.h"

gla_dense gla_masked_view(gla_masked a) {
  gla_dense view = gla_dense_view(a.matrix);
  view.unit = a.unit;
  return view;
}

gla_masked gla_masked_adjoint(gla_masked a) {
  return (gla_masked){gla_adjoint(a.matrix), a.unit};
}

gla_status gla_write_out(gla_call *call, gla_matrix *out, gla_masked a, gla_type type) {
  GLA_TRY(gla_new_like(call, out, a.matrix, type));
  GLA_TRY(gla_copy(call, gla_dense_view(*out), gla_masked_view(a)));
  out->shape = a.matrix.shape;
  return GLA_OK;
}

gla_status gla_mask(gla_call *call, gla_masked *out, gla_matrix a, gla_part part, gla_type type) {
  if (part.automatic && a.shape == GLA_FULL)
    GLA_TRY(gla_find_shape(call, &a));
  if (part.shape != GLA_FULL)
    a.shape = part.shape;
  GLA_TRY(gla_part_to_backend(call, &a, a.shape));
  *out = (gla_masked){a, part.unit};
  return a.type == type ? GLA_OK : gla_write_out(call, &out->matrix, *out, type);
}

// to = tril (from, k), for a k between -rows and cols.
static gla_status copy_lower(gla_call *call, gla_dense to, gla_dense from, int64_t k) {
  const int64_t top = gla_max(-k, 0);
  const int64_t left = gla_max(k, 0);
  gla_dense corner = gla_dense_block(from, top, left, from.rows - top, from.cols - left);
  corner.shape = GLA_LOWER;
  GLA_TRY(gla_copy(call, gla_dense_block(to, top, left, corner.rows, corner.cols), corner));
  return gla_copy(call, gla_dense_block(to, 0, 0, to.rows, left),
                  gla_dense_block(from, 0, 0, to.rows, left));
}

gla_status gla_dense_triangle(gla_call *call, gla_matrix *out, gla_matrix a, gla_shape side,
                              int64_t k) {
  GLA_TRY(gla_make_dense(call, &a));
  const bool lower = side == GLA_LOWER;
  k = gla_min(gla_max(k, -a.rows), a.cols);
  const int64_t outward = lower ? k : -k;
  GLA_TRY((outward < 0 ? gla_new_zeros : gla_new_dense)(call, out, a.type, a.rows, a.cols));
  GLA_TRY(copy_lower(call, gla_dense_view(lower ? *out : gla_transposed(*out)),
                     gla_dense_view(lower ? a : gla_transposed(a)), outward));
  out->shape = (gla_shape)(a.shape | (outward <= 0 ? side : GLA_FULL));
  return GLA_OK;
}
