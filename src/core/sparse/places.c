// SPDX-License-Identifier: GPL-3.0-or-later
// Between a sparse matrix and the list of its entries: assembly, find and reshape.
#include "core/sparse/parts.h"

#include <stddef.h>

bool gla_by_columns(bool wanted, int64_t rows, int64_t cols, int64_t nnz) {
  const int64_t lines = wanted ? cols : rows, across = wanted ? rows : cols;
  return lines / 4 - nnz > across ? !wanted : wanted;
}

gla_status gla_assemble(gla_call *call, gla_matrix *out, int64_t rows, int64_t cols,
                        gla_places places, gla_matrix values, gla_merging merging) {
  const int64_t lines = places.transposed ? cols : rows, across = places.transposed ? rows : cols;
  gla_sparse_maker made = gla_maker_for(call, values.type, lines, across);
  if (places.rows.count == 0) {
    GLA_TRY(gla_new_sparse_zeros(call, &made.matrix, values.type, lines, across));
  } else {
    GLA_TRY(gla_make_plain(call, &values));
    gla_dense column = gla_values_view(values);
    column.row_stride = gla_is_scalar(values) ? 0 : 1;
    GLA_TRY(call->backend->sparse->assemble(&made.maker, lines, across, &places, &column, merging));
  }
  *out = gla_transposed_if(places.transposed, made.matrix);
  return GLA_OK;
}

gla_status gla_list_entries(gla_call *call, gla_matrix *rows, gla_matrix *cols, gla_matrix a) {
  GLA_TRY(gla_to_backend(call, &a));
  const gla_csr stored = gla_csr_view(a);
  GLA_TRY(gla_new_dense(call, rows, GLA_DOUBLE, stored.nnz, 1));
  GLA_TRY(gla_new_dense(call, cols, GLA_DOUBLE, stored.nnz, 1));
  return call->backend->sparse->list_entries(gla_dense_view(a.transposed ? *cols : *rows).data,
                                             gla_dense_view(a.transposed ? *rows : *cols).data,
                                             &stored);
}

gla_status gla_look_up(gla_call *call, gla_matrix *column, gla_matrix a, gla_places places) {
  GLA_TRY(gla_to_backend(call, &a));
  GLA_TRY(gla_new_dense(call, column, a.type, places.rows.count, 1));
  const gla_csr stored = gla_csr_view(a);
  places.transposed = a.transposed;
  column->conjugate = a.conjugate;
  column->narrowable = a.narrowable;
  return call->backend->sparse->look_up(gla_dense_view(*column).data, &stored, &places);
}

// Stores the entries in column-major order. A vector's are in that order as CSR or as CSC.
static gla_status order_by_columns(gla_call *call, gla_matrix *a) {
  return gla_orient(call, a, a->transposed || (a->rows != 1 && a->cols != 1));
}

static gla_status list_positions(gla_call *call, gla_matrix *positions, gla_matrix ordered) {
  const gla_csr stored = gla_csr_view(ordered);
  if ((double)stored.rows * (double)stored.cols > 0x1p53)
    return GLA_FALL_BACK("the matrix has more than 2^53 positions");
  GLA_TRY(gla_new_dense(call, positions, GLA_DOUBLE, stored.nnz, 1));
  return call->backend->sparse->list_entries(NULL, gla_dense_view(*positions).data, &stored);
}

gla_status gla_sparse_find(gla_call *call, gla_array *outputs, int count, gla_matrix a,
                           int64_t most, bool last) {
  gla_matrix found[3];
  GLA_TRY(order_by_columns(call, &a));
  GLA_TRY(count < 2 ? list_positions(call, &found[0], a)
                    : gla_list_entries(call, &found[0], &found[1], a));
  gla_array values;
  GLA_TRY(gla_values_of(call, &values, a));
  found[2] = values.matrix;

  const int64_t nnz = a.storage->count, kept = gla_min(most, nnz);
  const gla_subscript part = gla_run_of(last ? nnz - kept : 0, kept);
  const gla_dims dims = gla_found_dims(gla_array_of(a), kept);
  for (int k = 0; k < gla_max(count, 1); ++k) {
    gla_array column = gla_array_of(found[k]);
    if (kept < nnz)
      GLA_TRY(gla_array_index(call, &column, column, &part, 1));
    GLA_TRY(gla_reshape(call, &column.matrix, dims.size[0], dims.size[1]));
    outputs[k] = gla_array_of(column.matrix);
  }
  return GLA_OK;
}

gla_status gla_sparse_reshape(gla_call *call, gla_matrix *out, gla_matrix a, int64_t rows,
                              int64_t cols) {
  if ((a.rows == rows && a.cols == cols) || (gla_min(rows, cols) == 1 && a.rows == cols)) {
    *out = gla_transposed_if(a.rows != rows, a);
    return gla_to_backend(call, out);
  }
  gla_matrix positions;
  gla_array values;
  GLA_TRY(order_by_columns(call, &a));
  GLA_TRY(list_positions(call, &positions, a));
  GLA_TRY(gla_values_of(call, &values, a));
  const gla_places places = {.rows = gla_list_of(positions),
                             .height = rows,
                             .transposed = gla_by_columns(rows != 1, rows, cols, positions.rows)};
  return gla_assemble(call, out, rows, cols, places, values.matrix, GLA_MERGE_LAST);
}
