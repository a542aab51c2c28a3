// SPDX-License-Identifier: GPL-3.0-or-later
// Relabelling matrices, and describing them to a back end.
#include "core/value/matrix.h"

#include <stddef.h>

gla_matrix gla_transposed(gla_matrix a) {
  gla_matrix view = a;
  view.rows = a.cols;
  view.cols = a.rows;
  view.shape = gla_shape_transposed(a.shape);
  view.transposed = !a.transposed;
  return view;
}

gla_matrix gla_transposed_if(bool transposed, gla_matrix a) {
  return transposed ? gla_transposed(a) : a;
}

gla_matrix gla_conjugated(gla_matrix a) {
  a.conjugate = gla_is_complex(a.type) && !a.conjugate;
  return a;
}

bool gla_is_empty(gla_matrix a) {
  return a.rows == 0 || a.cols == 0;
}

bool gla_is_scalar(gla_matrix a) {
  return a.rows == 1 && a.cols == 1;
}

bool gla_is_sparse(gla_matrix a) {
  return a.kind == GLA_KIND_SPARSE;
}

gla_dense gla_dense_view(gla_matrix a) {
  void *data = a.storage->values->data;
  gla_dense view = a.transposed
                       ? gla_dense_transposed(gla_column_major(data, a.type, a.cols, a.rows))
                       : gla_column_major(data, a.type, a.rows, a.cols);
  view.shape = a.shape;
  view.conjugate = a.conjugate;
  return view;
}

gla_dense gla_values_view(gla_matrix a) {
  gla_dense view = gla_column_major(a.storage->values->data, a.type, a.storage->count, 1);
  view.conjugate = a.conjugate;
  return view;
}

gla_csr gla_csr_view(gla_matrix a) {
  const gla_storage *storage = a.storage;
  return (gla_csr){
      .offsets = storage->offsets ? storage->offsets->data : NULL,
      .indices = storage->indices->data,
      .values = storage->values ? storage->values->data : NULL,
      .rows = a.transposed ? a.cols : a.rows,
      .cols = a.transposed ? a.rows : a.cols,
      .nnz = storage->count,
      .index_type = storage->index_type,
      .type = a.type,
      .conjugate = a.conjugate,
  };
}

gla_positions gla_positions_view(gla_matrix p) {
  const gla_positions view = {p.storage->indices->data, p.storage->count, p.storage->index_type};
  return view;
}

gla_origin gla_origin_of(gla_matrix a) {
  gla_origin stored = a.storage->facts.origin;
  if (stored.serial == 0)
    stored = (gla_origin){a.storage->values->serial, 0, 1, a.transposed ? a.cols : a.rows};
  return a.transposed
             ? (gla_origin){stored.serial, stored.first, stored.col_stride, stored.row_stride}
             : stored;
}

bool gla_is_transpose_of(gla_matrix b, gla_matrix a) {
  if (a.kind != b.kind || a.type != b.type || a.rows != b.cols || a.cols != b.rows)
    return false;
  if (a.kind != GLA_KIND_DENSE)
    return a.storage == b.storage && a.transposed != b.transposed;
  // Octave's own ranges of columns share their memory, and so reach the CPU back end.
  const bool is_vector = a.rows == 1 || a.cols == 1;
  if (a.storage->values->data == b.storage->values->data &&
      (is_vector || a.transposed != b.transposed))
    return true;
  const gla_origin x = gla_origin_of(a);
  const gla_origin y = gla_origin_of(gla_transposed(b));
  return x.serial == y.serial && x.first == y.first &&
         (a.rows == 1 || x.row_stride == y.row_stride) &&
         (a.cols == 1 || x.col_stride == y.col_stride);
}
