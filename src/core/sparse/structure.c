// SPDX-License-Identifier: GPL-3.0-or-later
// Taking parts of sparse matrices, and merging their patterns.
#include "core/sparse/sparse.h"

#include <stddef.h>

gla_status gla_sparse_band(gla_call *call, gla_matrix *out, gla_matrix a, gla_band band) {
  GLA_TRY(gla_to_backend(call, &a));
  const gla_csr stored = gla_csr_view(a);
  const gla_band mirrored = {-band.highest, -band.lowest};
  GLA_TRY(gla_new_like(call, out, a, a.type));
  GLA_TRY(call->backend->sparse->mask(out->storage->values->data, &stored,
                                      a.transposed ? mirrored : band));
  out->conjugate = a.conjugate;
  out->shape = (gla_shape)(a.shape | (band.highest <= 0 ? GLA_LOWER : GLA_FULL) |
                           (band.lowest >= 0 ? GLA_UPPER : GLA_FULL));
  return gla_finish_sparse(call, out);
}

static gla_status new_identity(gla_call *call, gla_matrix *out, int64_t rows, int64_t cols) {
  static const double one = 1;
  void *stored = NULL;
  GLA_TRY(gla_new_scratch(call, &stored, 1, sizeof one));
  GLA_TRY(call->backend->memory->upload(stored, &one, sizeof one));
  gla_dense ones = gla_column_major(stored, GLA_DOUBLE, gla_min(rows, cols), 1);
  ones.row_stride = 0;
  return gla_new_sparse_diagonal(call, out, ones, rows, cols);
}

gla_status gla_sparse_triangle(gla_call *call, gla_matrix *out, gla_matrix a, gla_shape part,
                               bool unit) {
  GLA_TRY(gla_find_shape(call, &a));
  *out = a;
  if (gla_is_empty(a) || (!unit && (a.shape & part) == part))
    return GLA_OK; // the same storage, so that its analysis is kept

  const gla_band band = {part & GLA_UPPER ? unit : -INT64_MAX,
                         part & GLA_LOWER ? -unit : INT64_MAX};
  GLA_TRY(gla_sparse_band(call, out, a, band));
  if (!unit)
    return GLA_OK;
  gla_matrix identity;
  GLA_TRY(new_identity(call, &identity, a.rows, a.cols));
  return gla_sparse_merge(call, out, GLA_MERGE_PLUS, *out, identity);
}

gla_status gla_orient_alike(gla_call *call, gla_matrix *a, gla_matrix *b) {
  const bool transposed = a->storage->count >= b->storage->count ? a->transposed : b->transposed;
  GLA_TRY(gla_orient(call, a, transposed));
  return gla_orient(call, b, transposed);
}

gla_status gla_sparse_merge(gla_call *call, gla_matrix *out, gla_merging merging, gla_matrix a,
                            gla_matrix b) {
  const gla_type type = gla_common_type(a.type, b.type);
  GLA_TRY(gla_orient_alike(call, &a, &b));
  GLA_TRY(gla_convert(call, &a, type));
  GLA_TRY(gla_convert(call, &b, type));
  const gla_csr left = gla_csr_view(a);
  const gla_csr right = gla_csr_view(b);

  gla_matrix merged;
  GLA_TRY(gla_new_sparse(call, &merged, type, left.rows, left.cols, left.nnz + right.nnz));
  const gla_csr to = gla_csr_view(merged);
  GLA_TRY(call->backend->sparse->merge(&to, merging, &left, &right));
  *out = gla_transposed_if(a.transposed, merged);
  out->shape = (gla_shape)(a.shape & b.shape);
  return gla_finish_sparse(call, out);
}
