// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/value/orient.h"

#include <stddef.h>

#include "core/value/storage.h"
#include "core/value/transfer.h"

gla_status gla_new_sparse_zeros(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                                int64_t cols) {
  GLA_TRY(gla_new_sparse(call, out, type, rows, cols, 0));
  const gla_csr zeros = gla_csr_view(*out);
  return call->backend->memory->clear(zeros.offsets, (rows + 1) * gla_index_size(zeros.index_type));
}

static gla_status invert_indices(gla_call *call, gla_matrix *out, gla_matrix p) {
  GLA_TRY(gla_new_permutation(call, out, p.rows));
  const gla_positions to = gla_positions_view(*out);
  const gla_positions from = gla_positions_view(p);
  return p.rows == 0 ? GLA_OK : call->backend->reorder->invert(&to, &from);
}

static gla_status transpose_entries(gla_call *call, gla_matrix *out, gla_matrix a) {
  const gla_csr from = gla_csr_view(a);
  if (from.nnz == 0)
    return gla_new_sparse_zeros(call, out, a.type, from.cols, from.rows);
  GLA_TRY(gla_new_sparse(call, out, a.type, from.cols, from.rows, from.nnz));
  const gla_csr to = gla_csr_view(*out);
  return call->backend->reorder->transpose(&to, &from);
}

gla_status gla_orient(gla_call *call, gla_matrix *a, bool transposed) {
  GLA_TRY(gla_to_backend(call, a));
  if (a->transposed == transposed)
    return GLA_OK;
  gla_plan *kept = NULL;
  GLA_TRY(gla_use_cached(call, &kept, *a, GLA_CACHED_TRANSPOSE));
  if (!kept->data) {
    gla_matrix other;
    GLA_TRY(a->kind == GLA_KIND_PERMUTATION ? invert_indices(call, &other, *a)
                                            : transpose_entries(call, &other, *a));
    *kept = gla_keep_storage(other.storage);
  }
  a->storage = kept->data;
  a->transposed = transposed;
  return GLA_OK;
}

gla_status gla_drop_zeros(gla_call *call, gla_matrix *a) {
  GLA_TRY(gla_to_backend(call, a));
  const gla_csr from = gla_csr_view(*a);
  int64_t count = 0;
  if (from.nnz > 0)
    GLA_TRY(call->backend->reorder->count_nonzeros(&from, &count));
  if (count == from.nnz)
    return GLA_OK;
  gla_matrix kept;
  if (count == 0) {
    GLA_TRY(gla_new_sparse_zeros(call, &kept, a->type, from.rows, from.cols));
  } else {
    GLA_TRY(gla_new_sparse(call, &kept, a->type, from.rows, from.cols, count));
    const gla_csr to = gla_csr_view(kept);
    GLA_TRY(call->backend->reorder->compact(&to, &from));
  }
  a->storage = kept.storage;
  return GLA_OK;
}
