// SPDX-License-Identifier: GPL-3.0-or-later
// ichol and ilu with no fill: new values on the matrix's own pattern.
#include "core/sparse/parts.h"

static gla_status check_matrix(const gla_call *call, gla_matrix a) {
  if (!gla_is_sparse(a) || a.rows != a.cols || a.rows == 0)
    return GLA_FALL_BACK("the matrix is empty, or not sparse and square");
  return call->backend->sparse->factor
             ? GLA_OK
             : GLA_FALL_BACK("the back end has no incomplete factorisations");
}

// A level-scheduling order in which no entry crosses the diagonal, so that the factors of
// a(order, order) are those of `a`, reordered.
static gla_status find_order(gla_call *call, gla_matrix *order, bool *found, gla_matrix a,
                             gla_factoring factoring) {
  if (factoring == GLA_INCOMPLETE_LU) {
    GLA_TRY(gla_sparse_ones(call, &a, a, GLA_DOUBLE));
    GLA_TRY(gla_sparse_merge(call, &a, GLA_MERGE_PLUS, a, gla_transposed(a)));
    GLA_TRY(
        gla_sparse_band(call, &a, gla_transposed_if(a.transposed, a), (gla_band){-INT64_MAX, 0}));
  }
  GLA_TRY(gla_new_permutation(call, order, a.rows));
  const gla_positions positions = gla_positions_view(*order);
  const gla_csr lower = gla_csr_view(a);
  return call->backend->sparse->order_by_level(&positions, &lower, found);
}

// a = p * a * p', for an `a` with entries that is compressed by rows.
static gla_status reorder(gla_call *call, gla_matrix *a, gla_matrix p) {
  gla_matrix inverse = p;
  GLA_TRY(gla_orient(call, &p, false));
  GLA_TRY(gla_orient(call, &inverse, true));
  const gla_positions rows = gla_positions_view(p), new_cols = gla_positions_view(inverse);
  const gla_csr from = gla_csr_view(*a);
  GLA_TRY(gla_new_sparse(call, a, from.type, from.rows, from.cols, from.nnz));
  const gla_csr to = gla_csr_view(*a);
  return call->backend->reorder->sparse(&to, &from, &rows, &new_cols);
}

// The factors of conj (a) are the conjugates of a's.
static gla_status factor(gla_call *call, gla_matrix *out, gla_matrix a, gla_factoring factoring) {
  const bool conjugate = a.conjugate;
  gla_matrix order;
  bool is_ordered = false;
  GLA_TRY(gla_require_finite(call, &a));
  GLA_TRY(gla_orient(call, &a, false));
  GLA_TRY(gla_convert(call, &a, gla_common_type(a.type, a.type)));
  GLA_TRY(find_order(call, &order, &is_ordered, a, factoring));
  if (is_ordered)
    GLA_TRY(reorder(call, &a, order));
  const gla_csr stored = gla_csr_view(a);
  GLA_TRY(gla_new_like(call, out, a, a.type));
  GLA_TRY(
      call->backend->sparse->factor(gla_values_view(*out).data, &stored, factoring, is_ordered));
  if (is_ordered)
    GLA_TRY(reorder(call, out, gla_transposed(order)));
  out->conjugate = conjugate;
  if (factoring == GLA_INCOMPLETE_CHOLESKY)
    out->shape = GLA_LOWER;
  return gla_finish_sparse(call, out);
}

static gla_status shift_diagonal(gla_call *call, gla_matrix *a, double shift) {
  gla_matrix diagonal, number;
  GLA_TRY(gla_sparse_band(call, &diagonal, *a, (gla_band){0, 0}));
  GLA_TRY(gla_new_number(call, &number, GLA_DOUBLE, shift));
  GLA_TRY(gla_sparse_scale(call, &diagonal, GLA_MULTIPLY, number, diagonal));
  return gla_sparse_merge(call, a, GLA_MERGE_PLUS, *a, diagonal);
}

static gla_matrix adjoint_if(bool wanted, gla_matrix a) {
  return wanted ? gla_transposed(gla_conjugated(a)) : a;
}

// The square roots of the pivots of `lu`, as a diagonal matrix, if all are positive.
static gla_status pivot_roots(gla_call *call, gla_matrix *roots, gla_matrix lu) {
  gla_array pivots;
  double least = 0;
  GLA_TRY(gla_sparse_diagonal(call, roots, lu));
  GLA_TRY(gla_array_map1(call, &pivots, GLA_REAL, gla_array_of(*roots)));
  GLA_TRY(gla_reduce_to_number(call, &least, GLA_MINIMUM, pivots));
  if (!(least > 0))
    return GLA_FALL_BACK("a pivot is not positive");
  GLA_TRY(gla_array_map1(call, &pivots, GLA_SQRT, pivots));
  *roots = gla_as_diagonal(pivots.matrix, lu.rows, lu.cols).matrix;
  return GLA_OK;
}

// rocSPARSE's complex Cholesky conjugates the wrong factor of each term. But the incomplete LU of a
// Hermitian matrix is L * D * L', and so the factor is L * sqrt (D).
static gla_status factor_hermitian(gla_call *call, gla_matrix *out, gla_matrix lower) {
  gla_matrix diagonal, below, lu;
  GLA_TRY(gla_sparse_diagonal(call, &diagonal, lower));
  GLA_TRY(gla_narrow(call, &diagonal));
  if (gla_is_complex(diagonal.type))
    return GLA_FALL_BACK("the diagonal is not real");
  GLA_TRY(gla_sparse_band(call, &below, lower, (gla_band){-INT64_MAX, -1}));
  GLA_TRY(gla_sparse_merge(call, &lu, GLA_MERGE_PLUS, lower, adjoint_if(true, below)));
  GLA_TRY(factor(call, &lu, lu, GLA_INCOMPLETE_LU));
  GLA_TRY(pivot_roots(call, &diagonal, lu));
  GLA_TRY(gla_sparse_triangle(call, &lower, lu, GLA_LOWER, true));
  return gla_sparse_scale(call, out, GLA_MULTIPLY, lower, diagonal);
}

gla_status gla_incomplete_cholesky(gla_call *call, gla_matrix *out, gla_matrix a, gla_shape part,
                                   double shift) {
  GLA_TRY(check_matrix(call, a));
  GLA_TRY(gla_sparse_band(call, &a, adjoint_if(part == GLA_UPPER, a), (gla_band){-INT64_MAX, 0}));
  if (shift > 0)
    GLA_TRY(shift_diagonal(call, &a, shift));
  GLA_TRY(gla_narrow(call, &a));
  GLA_TRY(gla_is_complex(a.type) ? factor_hermitian(call, out, a)
                                 : factor(call, out, a, GLA_INCOMPLETE_CHOLESKY));
  *out = adjoint_if(part == GLA_UPPER, *out);
  return GLA_OK;
}

gla_status gla_incomplete_lu(gla_call *call, gla_matrix *outputs, int count, gla_matrix a) {
  GLA_TRY(check_matrix(call, a));
  GLA_TRY(factor(call, &a, a, GLA_INCOMPLETE_LU));
  outputs[0] = a;
  if (count == 1)
    return GLA_OK;
  GLA_TRY(gla_sparse_triangle(call, &outputs[0], a, GLA_LOWER, true));
  GLA_TRY(gla_sparse_triangle(call, &outputs[1], a, GLA_UPPER, false));
  const gla_recipe identity = {.contents = GLA_IDENTITY, .type = GLA_DOUBLE, .sparse = true};
  return count < 3 ? GLA_OK : gla_create(call, &outputs[2], identity, a.rows, a.cols);
}
