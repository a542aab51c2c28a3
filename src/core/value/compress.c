// SPDX-License-Identifier: GPL-3.0-or-later
#include "core/value/compress.h"

#include <stddef.h>

#include "core/value/convert.h"
#include "core/value/orient.h"
#include "core/value/storage.h"
#include "core/value/transfer.h"

static gla_status make_room(gla_csr_maker *self, gla_csr *out, int64_t nnz) {
  gla_sparse_maker *maker = (gla_sparse_maker *)self;
  const gla_matrix wanted = maker->matrix;
  GLA_TRY(gla_new_sparse(maker->call, &maker->matrix, wanted.type, wanted.rows, wanted.cols, nnz));
  *out = gla_csr_view(maker->matrix);
  return GLA_OK;
}

gla_sparse_maker gla_maker_for(gla_call *call, gla_type type, int64_t rows, int64_t cols) {
  return (gla_sparse_maker){{make_room}, call, {.type = type, .rows = rows, .cols = cols}};
}

gla_status gla_finish_sparse(gla_call *call, gla_matrix *made) {
  const gla_matrix with_zeros = *made;
  GLA_TRY(gla_drop_zeros(call, made));
  if (made->storage != with_zeros.storage)
    gla_discard(call, with_zeros);
  return GLA_OK;
}

// The lines that are contiguous in `a` become the compressed ones.
static gla_status compress(gla_call *call, gla_matrix *out, gla_matrix a) {
  const bool by_columns = a.cols == 1 || (a.rows > 1 && !a.transposed);
  const gla_dense lines = gla_dense_view(gla_transposed_if(by_columns, a));
  gla_sparse_maker made = gla_maker_for(call, a.type, lines.rows, lines.cols);
  GLA_TRY(call->backend->sparse->compress(&made.maker, &lines, NULL));
  *out = gla_transposed_if(by_columns, made.matrix);
  out->conjugate = a.conjugate;
  return GLA_OK;
}

// Compressed along the shorter side, and a square one by columns, as Octave would store it.
static gla_status new_diagonal_pattern(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                                       int64_t cols) {
  const int64_t count = gla_min(rows, cols);
  GLA_TRY(gla_new_sparse(call, out, type, count, gla_max(rows, cols), count));
  const gla_csr pattern = gla_csr_view(*out);
  *out = gla_transposed_if(rows >= cols, *out);
  return call->backend->sparse->one_per_row(&pattern, NULL);
}

gla_status gla_new_sparse_diagonal(gla_call *call, gla_matrix *out, gla_dense values, int64_t rows,
                                   int64_t cols) {
  GLA_TRY(new_diagonal_pattern(call, out, values.type, rows, cols));
  out->shape = GLA_DIAGONAL;
  return gla_copy(call, gla_values_view(*out), values);
}

static gla_status expand_permutation(gla_call *call, gla_matrix *out, gla_matrix p) {
  GLA_TRY(gla_new_sparse(call, out, GLA_DOUBLE, p.rows, p.cols, p.rows));
  const gla_csr to = gla_csr_view(*out);
  const gla_csr columns = gla_csr_view(p);
  out->transposed = p.transposed;
  return call->backend->sparse->one_per_row(&to, &columns);
}

gla_status gla_new_all_zero_sparse(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                                   int64_t cols) {
  GLA_TRY(gla_new_sparse_zeros(call, out, type, gla_min(rows, cols), gla_max(rows, cols)));
  *out = gla_transposed_if(rows >= cols, *out);
  return GLA_OK;
}

gla_status gla_widen(gla_call *call, gla_matrix *a) {
  return gla_is_single(a->type)
             ? gla_convert(call, a, gla_float_type(false, gla_is_complex(a->type)))
             : GLA_OK;
}

gla_status gla_make_sparse(gla_call *call, gla_matrix *a) {
  GLA_TRY(gla_to_backend(call, a));
  if (a->kind == GLA_KIND_SPARSE)
    return GLA_OK;
  GLA_TRY(gla_widen(call, a));

  gla_matrix sparse;
  if (gla_is_empty(*a)) {
    GLA_TRY(gla_new_all_zero_sparse(call, &sparse, a->type, a->rows, a->cols));
  } else if (a->kind == GLA_KIND_DENSE) {
    GLA_TRY(compress(call, &sparse, *a));
  } else if (a->kind == GLA_KIND_DIAGONAL) {
    GLA_TRY(gla_new_sparse_diagonal(call, &sparse, gla_values_view(*a), a->rows, a->cols));
    GLA_TRY(gla_finish_sparse(call, &sparse));
  } else {
    GLA_TRY(expand_permutation(call, &sparse, *a));
  }
  sparse.shape = a->shape;
  *a = sparse;
  return GLA_OK;
}
