// SPDX-License-Identifier: GPL-3.0-or-later
// reshape, repmat, cat and blkdiag, for every kind.
#include "core/operators/functions.h"

#include "core/array/parts.h"

static bool goes_to_sparse(const gla_call *call, const gla_array *parts, int count) {
  bool has_sparse = false;
  for (int k = 0; k < count; ++k) {
    if (parts[k].dims.rank > 2 || gla_is_integer(parts[k].matrix.type))
      return false;
    has_sparse |= gla_is_sparse(parts[k].matrix);
  }
  return has_sparse && call->backend->array;
}

gla_status gla_reshape_to(gla_call *call, gla_array *out, gla_array x, gla_dims dims) {
  if (!goes_to_sparse(call, &x, 1))
    return gla_reshape_array(call, out, x, dims);
  int64_t count = 0, rows = dims.size[0], cols = dims.size[1];
  dims = gla_trimmed(dims);
  if (__builtin_mul_overflow(x.matrix.rows, x.matrix.cols, &count))
    return GLA_FALL_BACK("the matrix has more than 2^53 positions");
  if (dims.rank > 2)
    return GLA_FALL_BACK("a sparse matrix has only two dimensions; try full (A)");
  if (rows == 0 || cols == 0 || (rows < 0 && cols < 0))
    return GLA_FALL_BACK("a size is 0 or invalid");
  rows = rows < 0 ? count / cols : rows;
  cols = cols < 0 ? count / rows : cols;
  if (count == 0 || count % cols != 0 || count / cols != rows)
    return GLA_FALL_BACK("the matrix is empty, or the sizes do not agree");
  GLA_TRY(gla_sparse_reshape(call, &x.matrix, x.matrix, rows, cols));
  *out = gla_array_of(x.matrix);
  return GLA_OK;
}

gla_status gla_tile(gla_call *call, gla_array *out, gla_array x, gla_dims times) {
  if (!goes_to_sparse(call, &x, 1) || times.rank > 2)
    return gla_repeat(call, out, x, times);
  GLA_TRY(gla_sparse_repeat(call, &x.matrix, x.matrix, times.size[0], times.size[1]));
  *out = gla_array_of(x.matrix);
  return GLA_OK;
}

gla_status gla_join(gla_call *call, gla_array *out, const gla_array *parts, int count, int dim,
                    bool as_brackets) {
  if (!goes_to_sparse(call, parts, count) || dim > 1)
    return gla_concatenate(call, out, parts, count, dim, as_brackets);
  for (int k = 0; k < count; ++k)
    GLA_TRY(gla_require_sparse_arithmetic(call, parts[k].matrix, parts[k].matrix));
  gla_dims dims;
  gla_matrix joined;
  GLA_TRY(gla_joined_dims(&dims, parts, count, dim, as_brackets));
  GLA_TRY(gla_sparse_join(call, &joined, parts, count, dim == 0 ? GLA_DOWNWARDS : GLA_SIDEWAYS,
                          dims.size[0], dims.size[1]));
  *out = gla_array_of(joined);
  return GLA_OK;
}

// The result is double whatever the parts are.
gla_status gla_block_diagonal(gla_call *call, gla_matrix *out, const gla_array *parts, int count) {
  int64_t rows = 0, cols = 0;
  bool is_complex = false;
  for (const gla_array *part = parts; part < parts + count; ++part) {
    GLA_TRY(gla_require_array_kernels(call));
    GLA_TRY(gla_require_2d(*part));
    GLA_TRY(gla_require_numeric(part->matrix));
    if (__builtin_add_overflow(rows, part->matrix.rows, &rows) ||
        __builtin_add_overflow(cols, part->matrix.cols, &cols))
      return GLA_FALL_BACK("the result is too large");
    is_complex |= gla_is_complex(part->matrix.type);
  }
  if (goes_to_sparse(call, parts, count))
    return gla_sparse_join(call, out, parts, count, GLA_DIAGONALLY, rows, cols);

  GLA_TRY(gla_new_zeros(call, out, gla_float_type(false, is_complex), rows, cols));
  int64_t row = 0, col = 0;
  for (int k = 0; k < count; ++k) {
    gla_matrix a = parts[k].matrix;
    GLA_TRY(gla_make_dense(call, &a));
    GLA_TRY(gla_copy(call, gla_dense_block(gla_dense_view(*out), row, col, a.rows, a.cols),
                     gla_dense_view(a)));
    row += a.rows;
    col += a.cols;
  }
  return GLA_OK;
}
