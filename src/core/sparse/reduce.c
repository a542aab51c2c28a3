// SPDX-License-Identifier: GPL-3.0-or-later
// Reductions and norms of sparse matrices.
#include "core/sparse/sparse.h"

#include <stddef.h>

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

static gla_status sum(gla_call *call, gla_matrix *out, gla_matrix a, int dim) {
  if (a.storage->count == 0)
    return gla_new_all_zero_sparse(call, out, GLA_DOUBLE, dim == 0 ? 1 : a.rows,
                                   dim == 0 ? a.cols : 1);
  if ((dim == 0 ? a.cols : a.rows) == 1) {
    gla_array values;
    GLA_TRY(gla_values_of(call, &values, a));
    return sum_all(call, out, values);
  }
  GLA_TRY(sum_lines(call, out, a, dim));
  return gla_make_sparse(call, out);
}

static gla_status mean(gla_call *call, gla_matrix *out, gla_matrix a, int dim) {
  gla_matrix count;
  GLA_TRY(gla_new_number(call, &count, GLA_DOUBLE, (double)(dim == 0 ? a.rows : a.cols)));
  GLA_TRY(sum(call, out, a, dim));
  return gla_sparse_map2(call, out, GLA_DIVIDE, *out, count);
}

static gla_status sum_of_squares(gla_call *call, gla_matrix *out, gla_matrix a, int dim) {
  gla_array values;
  GLA_TRY(gla_to_backend(call, &a));
  GLA_TRY(gla_values_of(call, &values, a));
  GLA_TRY(gla_array_reduce(call, &values, NULL, GLA_SUM_OF_SQUARES, values, 1));
  GLA_TRY(gla_with_values(call, &a, a, values.matrix));
  return sum(call, out, a, dim);
}

static gla_status extremes(gla_call *call, gla_matrix *out, gla_array *positions, bool largest,
                           gla_matrix a, int dim) {
  GLA_TRY(gla_narrow(call, &a));
  GLA_TRY(gla_orient(call, &a, dim == 0));
  const gla_csr lines = gla_csr_view(a);
  const int64_t rows = dim == 0 ? 1 : a.rows, cols = dim == 0 ? a.cols : 1;
  const gla_ranking ranking = {largest,
                               gla_is_complex(a.type) && call->dialect.sparse_ties_by_angle};
  gla_matrix where;
  GLA_TRY(gla_new_dense(call, out, a.type, rows, cols));
  GLA_TRY(gla_new_dense(call, &where, GLA_DOUBLE, rows, cols));
  GLA_TRY(call->backend->sparse->extremes(gla_dense_view(*out).data, gla_dense_view(where).data,
                                          &lines, ranking));
  out->conjugate = a.conjugate;
  if (positions)
    *positions = gla_array_of(where);
  return gla_make_sparse(call, out);
}

// Along the rows, what Octave makes of NaN depends on the column that it is in.
static gla_status require_no_nan(gla_call *call, gla_matrix a) {
  gla_matrix nans;
  unsigned findings = 0;
  GLA_TRY(gla_survey(call, &findings, &a));
  if (!(findings & GLA_NOT_FINITE))
    return GLA_OK;
  GLA_TRY(gla_sparse_map1(call, &nans, GLA_IS_NAN, a));
  return nans.storage->count == 0
             ? GLA_OK
             : GLA_FALL_BACK(
                   "the rows of a sparse matrix hold NaN; try the columns of its transpose");
}

gla_status gla_sparse_reduce(gla_call *call, gla_matrix *out, gla_array *positions,
                             gla_reduction reduction, gla_matrix a, int dim) {
  if (dim == GLA_FIRST_LONG_DIM)
    dim = a.rows == 1 ? 1 : 0;
  GLA_TRY(gla_require_nonempty(a));
  if (dim > 1)
    return GLA_FALL_BACK("DIM is beyond the dimensions of the array");
  switch (reduction) {
    case GLA_SUM: return sum(call, out, a, dim);
    case GLA_MEAN: return mean(call, out, a, dim);
    case GLA_SUM_OF_SQUARES:
      return (a.storage->count == 0 ? sum : sum_of_squares)(call, out, a, dim);
    case GLA_ANY:
    case GLA_ALL:
      GLA_TRY(gla_sparse_ones(call, &a, a, GLA_LOGICAL));
      return extremes(call, out, NULL, reduction == GLA_ANY, a, dim);
    case GLA_MAXIMUM:
    case GLA_MINIMUM:
      if (dim == 1)
        GLA_TRY(require_no_nan(call, a));
      return extremes(call, out, positions, reduction == GLA_MAXIMUM, a, dim);
    default: return GLA_FALL_BACK("an operand is sparse; try full (A)");
  }
}

gla_status gla_sparse_trace(gla_call *call, gla_matrix *out, gla_matrix a) {
  if (a.rows != a.cols || a.rows < 2)
    return GLA_FALL_BACK("the sparse matrix is not square, or has fewer than two rows");
  gla_matrix diagonal;
  GLA_TRY(gla_sparse_diagonal(call, &diagonal, a));
  return sum_all(call, out, gla_array_of(diagonal));
}

gla_status gla_sparse_norm(gla_call *call, gla_matrix *out, gla_matrix a, gla_norm_kind kind) {
  const bool of_values = kind == GLA_NORM_FRO || a.rows == 1 || a.cols == 1;
  GLA_TRY(gla_require_numeric(a));
  if (!of_values && kind == GLA_NORM_2)
    return GLA_FALL_BACK("it is the 2-norm of a sparse matrix; try normest or full (A)");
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
