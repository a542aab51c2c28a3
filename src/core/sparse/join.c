// SPDX-License-Identifier: GPL-3.0-or-later
// Sparse matrices made of others.
#include "core/sparse/parts.h"

#include <stddef.h>

gla_status gla_paste(gla_call *call, gla_matrix *out, const gla_piece *pieces, int count,
                     int64_t rows, int64_t cols, bool by_columns) {
  gla_type type = pieces->matrix.type;
  for (int k = 1; k < count; ++k)
    type = gla_joint_type(type, pieces[k].matrix.type);
  void *room = NULL;
  GLA_TRY(gla_new_host_scratch(call, &room, count, sizeof(gla_block)));
  gla_block *blocks = room;
  int filled = 0;
  int64_t nnz = 0;
  for (const gla_piece *piece = pieces; piece < pieces + count; ++piece) {
    gla_matrix a = piece->matrix;
    if (a.storage->count == 0)
      continue;
    GLA_TRY(gla_orient(call, &a, by_columns));
    GLA_TRY(gla_convert(call, &a, type));
    GLA_TRY(gla_make_plain(call, &a));
    blocks[filled++] = (gla_block){gla_csr_view(a), by_columns ? piece->cols : piece->rows,
                                   by_columns ? piece->rows : piece->cols};
    nnz += a.storage->count;
  }
  GLA_TRY(gla_new_sparse(call, out, type, by_columns ? cols : rows, by_columns ? rows : cols, nnz));
  const gla_csr to = gla_csr_view(*out);
  *out = gla_transposed_if(by_columns, *out);
  return call->backend->sparse->paste(&to, blocks, filled);
}

gla_status gla_sparse_join(gla_call *call, gla_matrix *out, const gla_array *parts, int count,
                           gla_layout layout, int64_t rows, int64_t cols) {
  void *room = NULL;
  GLA_TRY(gla_new_host_scratch(call, &room, count, sizeof(gla_piece)));
  gla_piece *pieces = room;
  const gla_piece *largest = pieces; // keeps its stored orientation
  int64_t row = 0, col = 0, nnz = 0;
  for (int k = 0; k < count; ++k) {
    gla_matrix a = parts[k].matrix;
    GLA_TRY(gla_make_sparse(call, &a));
    pieces[k] =
        (gla_piece){a, gla_consecutive(row, a.rows).list, gla_consecutive(col, a.cols).list};
    if (a.storage->count > largest->matrix.storage->count)
      largest = &pieces[k];
    nnz += a.storage->count;
    // An empty part that does not fit is left out.
    row += layout == GLA_DIAGONALLY || (layout == GLA_DOWNWARDS && a.cols == cols) ? a.rows : 0;
    col += layout == GLA_DIAGONALLY || (layout == GLA_SIDEWAYS && a.rows == rows) ? a.cols : 0;
  }
  return gla_paste(call, out, pieces, count, rows, cols,
                   gla_by_columns(largest->matrix.transposed, rows, cols, nnz));
}

// a = [a; a; ...], by doubling, so that the steps are few however many the copies.
static gla_status stack(gla_call *call, gla_matrix *a, int64_t copies) {
  if (copies < 2)
    return GLA_OK;
  int64_t rows = 0;
  gla_matrix half = *a;
  GLA_TRY(gla_multiply_sizes(&rows, a->rows, copies));
  GLA_TRY(stack(call, &half, copies / 2));
  const gla_array parts[] = {gla_array_of(half), gla_array_of(half), gla_array_of(*a)};
  return gla_sparse_join(call, a, parts, 2 + (int)(copies % 2), GLA_DOWNWARDS, rows, a->cols);
}

gla_status gla_sparse_repeat(gla_call *call, gla_matrix *out, gla_matrix a, int64_t down,
                             int64_t across) {
  int64_t rows = 0, cols = 0;
  GLA_TRY(gla_multiply_sizes(&rows, a.rows, down));
  GLA_TRY(gla_multiply_sizes(&cols, a.cols, across));
  // Octave has other rules for the class of these results.
  if (gla_is_scalar(a) && (rows == 0 || cols == 0 || a.type == GLA_LOGICAL))
    return GLA_FALL_BACK("a sparse scalar is logical, or is repeated 0 times");
  if (rows == 0 || cols == 0 || a.storage->count == 0)
    return gla_new_all_zero_sparse(call, out, GLA_DOUBLE, rows, cols);
  GLA_TRY(gla_convert(call, &a, gla_common_type(a.type, a.type)));
  GLA_TRY(stack(call, &a, down));
  a = gla_transposed(a);
  GLA_TRY(stack(call, &a, across));
  *out = gla_transposed(a);
  return GLA_OK;
}
