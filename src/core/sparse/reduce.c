// SPDX-License-Identifier: GPL-3.0-or-later
// Sums and norms of sparse matrices.
#include "core/sparse/sparse.h"

// The sums along a dimension, as a product with ones.
static gla_status sum_lines(gla_call *call, gla_matrix *out, gla_matrix a, int dim) {
  const gla_dims row = {2, {1, a.rows}};
  const gla_dims column = {2, {a.cols, 1}};
  gla_array ones;
  GLA_TRY(gla_fill(call, &ones, GLA_DOUBLE, dim == 0 ? row : column, 1));
  if (gla_is_scalar(ones.matrix))
    return gla_sparse_scale(call, out, GLA_MULTIPLY, a, ones.matrix);
  return dim == 0 ? gla_sparse_product(call, out, ones.matrix, a)
                  : gla_sparse_product(call, out, a, ones.matrix);
}

static gla_status sum_all(gla_call *call, gla_matrix *out, gla_array x) {
  gla_array sum;
  GLA_TRY(gla_reduce_all(call, &sum, GLA_SUM, x));
  *out = sum.matrix;
  return gla_make_sparse(call, out);
}

gla_status gla_sparse_sum(gla_call *call, gla_matrix *out, gla_matrix a, int dim) {
  if (dim == GLA_FIRST_LONG_DIM)
    dim = a.rows == 1 ? 1 : 0;
  if (gla_is_empty(a) || dim > 1)
    return GLA_UNSUPPORTED;
  if ((dim == 0 ? a.cols : a.rows) == 1) {
    gla_array values;
    GLA_TRY(gla_values_of(call, &values, a));
    return sum_all(call, out, values);
  }
  GLA_TRY(sum_lines(call, out, a, dim));
  return gla_make_sparse(call, out);
}

gla_status gla_sparse_trace(gla_call *call, gla_matrix *out, gla_matrix a) {
  if (a.rows != a.cols || a.rows < 2)
    return GLA_UNSUPPORTED;
  gla_matrix diagonal;
  GLA_TRY(gla_sparse_diagonal(call, &diagonal, a));
  return sum_all(call, out, gla_array_of(diagonal));
}

gla_status gla_sparse_norm(gla_call *call, gla_matrix *out, gla_matrix a, gla_norm_kind kind) {
  const bool of_values = kind == GLA_NORM_FRO || a.rows == 1 || a.cols == 1;
  if (a.type == GLA_LOGICAL || (!of_values && kind == GLA_NORM_2))
    return GLA_UNSUPPORTED;
  if (a.storage->count == 0)
    return gla_new_zeros(call, out, GLA_DOUBLE, 1, 1);

  gla_array vector;
  if (of_values) {
    GLA_TRY(gla_values_of(call, &vector, a));
  } else {
    GLA_TRY(gla_require_finite(call, &a));
    gla_matrix moduli, sums;
    GLA_TRY(gla_sparse_map1(call, &moduli, GLA_ABS, a));
    GLA_TRY(sum_lines(call, &sums, moduli, kind == GLA_NORM_1 ? 0 : 1));
    vector = gla_array_of(sums);
  }
  gla_array norm;
  GLA_TRY(gla_array_norm(call, &norm, vector, of_values ? kind : GLA_NORM_INF));
  *out = norm.matrix;
  return GLA_OK;
}
