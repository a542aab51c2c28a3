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
