// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/operators/entry.h"

static gla_status read_index(gla_call *call, int64_t *index, const void *indices,
                             gla_index_type type, int64_t position) {
  const gla_memory_ops *memory = call->backend->memory;
  if (type == GLA_INDEX32)
    return memory->download_widened(index, (const int32_t *)indices + position, 1);
  return memory->download(index, (const int64_t *)indices + position, sizeof *index);
}

// The place of (row, col) among the stored values, or -1.
static gla_status find_entry(gla_call *call, int64_t *place, gla_csr a, int64_t row, int64_t col) {
  int64_t low = 0;
  int64_t high = 0;
  GLA_TRY(read_index(call, &low, a.offsets, a.index_type, row));
  GLA_TRY(read_index(call, &high, a.offsets, a.index_type, row + 1));
  while (low < high) {
    int64_t found = 0;
    *place = low + (high - low) / 2;
    GLA_TRY(read_index(call, &found, a.indices, a.index_type, *place));
    if (found == col)
      return GLA_OK;
    if (found < col)
      low = *place + 1;
    else
      high = *place;
  }
  *place = -1;
  return GLA_OK;
}

gla_status gla_entry(gla_call *call, gla_matrix *out, gla_matrix a, int64_t row, int64_t col) {
  GLA_TRY(gla_to_backend(call, &a));
  GLA_TRY(gla_new_zeros(call, out, a.type, 1, 1));
  const gla_dense to = gla_dense_view(*out);
  const int64_t stored_row = a.transposed ? col : row;
  const int64_t stored_col = a.transposed ? row : col;
  if (a.kind == GLA_KIND_PERMUTATION) {
    const gla_positions ones = gla_positions_view(a);
    int64_t one_at = 0;
    GLA_TRY(read_index(call, &one_at, ones.data, ones.type, stored_row));
    const double value = one_at == stored_col;
    return call->backend->memory->upload(to.data, &value, sizeof value);
  }
  int64_t place = row == col ? row : -1;
  if (a.kind == GLA_KIND_SPARSE)
    GLA_TRY(find_entry(call, &place, gla_csr_view(a), stored_row, stored_col));
  if (place >= 0) {
    const gla_dense from = gla_dense_block(gla_values_view(a), place, 0, 1, 1);
    GLA_TRY(call->backend->dense->copy(&to, &from));
  }
  return a.kind == GLA_KIND_SPARSE ? gla_make_sparse(call, out) : GLA_OK;
}
