// SPDX-License-Identifier: GPL-3.0-or-later
// A = U * diag (values) * V'.
#include <stddef.h>

#include "core/array/parts.h"
#include "core/solver/parts.h"

typedef enum vectors { NO_VECTORS, ECONOMY_SIZE, FULL_SIZE } vectors;

// For a matrix that is not wide, V and its adjoint have the same size.
static gla_status new_factors(gla_call *call, gla_svd_factors *f, gla_matrix a, vectors wanted) {
  const gla_type type = gla_common_type(a.type, a.type);
  const int64_t count = gla_min(a.rows, a.cols);
  *f = (gla_svd_factors){0};
  GLA_TRY(gla_new_dense(call, &f->values, gla_real_type(type), count, 1));
  if (wanted == NO_VECTORS)
    return GLA_OK;
  GLA_TRY(gla_new_dense(call, &f->u, type, a.rows, wanted == FULL_SIZE ? a.rows : count));
  GLA_TRY(gla_new_dense(call, &f->v, type, wanted == FULL_SIZE ? a.cols : count, a.cols));
  return GLA_OK;
}

static gla_status attempt(gla_call *call, gla_svd_factors *f, gla_matrix a, vectors wanted,
                          bool polar) {
  const gla_solver_ops *ops = call->backend->solver;
  gla_matrix work;
  int exponent = 0;
  GLA_TRY(gla_scaled_copy(call, &work, &exponent, a));
  GLA_TRY(new_factors(call, f, a, wanted));
  const gla_dense view = gla_dense_view(work);
  void *values = gla_values_view(f->values).data;
  if (wanted == NO_VECTORS) {
    GLA_TRY(ops->svd(&view, values, NULL, NULL));
  } else {
    const gla_dense u = gla_dense_view(f->u);
    const gla_dense v = gla_dense_view(f->v);
    GLA_TRY((polar ? ops->polar_svd : ops->svd)(&view, values, &u, &v));
    f->v = polar ? f->v : gla_adjoint(f->v);
  }
  gla_discard(call, work);
  return gla_rescale(call, &f->values, exponent);
}

// A Hermitian Q * diag (lambda) * Q' has the values abs (lambda), with U = Q and V = Q * sign
// (lambda).
static gla_status by_eigenvalues(gla_call *call, gla_svd_factors *f, gla_matrix a) {
  gla_matrix lambda, q;
  gla_array values, order, u, v;
  GLA_TRY(gla_hermitian_eigen(call, &lambda, &q, a));
  GLA_TRY(gla_array_map1(call, &values, GLA_ABS, gla_array_of(lambda)));
  GLA_TRY(gla_sort(call, &values, &order, values, 0, true));
  GLA_TRY(gla_with_number(call, &v, GLA_LESS, gla_array_of(gla_transposed(lambda)), 0));
  GLA_TRY(gla_with_number(call, &v, GLA_TIMES, v, -2));
  GLA_TRY(gla_with_number(call, &v, GLA_PLUS, v, 1));
  GLA_TRY(gla_array_map2(call, &v, GLA_TIMES, gla_array_of(q), v));
  GLA_TRY(gla_index_along(call, &u, gla_array_of(q), 1, gla_listed(order)));
  GLA_TRY(gla_index_along(call, &v, v, 1, gla_listed(order)));
  *f = (gla_svd_factors){u.matrix, values.matrix, v.matrix};
  return GLA_OK;
}

// The QR iteration tends to keep the small values of a graded matrix whose large entries come
// first.
static gla_status by_sorted_lines(gla_call *call, gla_svd_factors *f, gla_matrix a,
                                  vectors wanted) {
  gla_matrix *const factors[] = {&f->v, &f->u};
  gla_array places[2];
  for (int dim = 0; dim < 2; ++dim)
    GLA_TRY(gla_sort_by_size(call, &a, &places[dim], dim));
  GLA_TRY(attempt(call, f, a, wanted, false));
  for (int dim = 0; dim < 2 && wanted != NO_VECTORS; ++dim) {
    gla_array restored;
    GLA_TRY(
        gla_index_along(call, &restored, gla_array_of(*factors[dim]), 0, gla_listed(places[dim])));
    *factors[dim] = restored.matrix;
  }
  return GLA_OK;
}

// The polar method always computes vectors, and needs far more memory. Its
// errors are some ten times as large, and relative to the norm.
static gla_status run_solver(gla_call *call, gla_svd_factors *f, gla_matrix a, vectors wanted,
                             bool may_be_polar) {
  bool is_graded = false;
  for (int dim = 0; dim < 2 && call->backend != call->host && !is_graded; ++dim)
    GLA_TRY(gla_is_graded(call, &is_graded, a, dim));
  if (is_graded) { // so its entries are not logical
    bool hermitian = false;
    GLA_TRY(gla_is_hermitian(call, &hermitian, a));
    return hermitian ? by_eigenvalues(call, f, a) : by_sorted_lines(call, f, a, wanted);
  }
  if (may_be_polar && call->backend->solver->polar_svd &&
      (wanted != NO_VECTORS || call->backend->tuning()->polar_svd_without_vectors)) {
    const struct gla_held *mark = call->held;
    const gla_status status =
        attempt(call, f, a, wanted == NO_VECTORS ? ECONOMY_SIZE : wanted, true);
    if (status != GLA_UNSUPPORTED && status != GLA_OUT_OF_MEMORY)
      return status;
    gla_discard_since(call, mark);
    (void)gla_take_fallback_reason();
  }
  return attempt(call, f, a, wanted, false);
}

// A GPU takes a wide matrix as its adjoint, for which U and V trade places.
static gla_status decompose(gla_call *call, gla_svd_factors *f, gla_matrix a, vectors wanted,
                            bool may_be_polar) {
  const gla_backend *solver = NULL;
  const int64_t longer = gla_max(a.rows, a.cols);
  GLA_TRY(gla_require_gpu(call, a));
  GLA_TRY(gla_narrow(call, &a));
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_open_solver(call, &solver, GLA_SVD, longer,
                          wanted == FULL_SIZE ? longer : gla_min(a.rows, a.cols)));
  const bool turned = a.rows < a.cols && solver != call->host;
  GLA_TRY_ON(call, solver, run_solver(call, f, turned ? gla_adjoint(a) : a, wanted, may_be_polar));
  gla_array moduli; // a zero may come with its sign
  GLA_TRY(gla_array_map1(call, &moduli, GLA_ABS, gla_array_of(f->values)));
  *f = (gla_svd_factors){turned ? f->v : f->u, moduli.matrix, turned ? f->u : f->v};
  return GLA_OK;
}

gla_status gla_svd(gla_call *call, gla_svd_factors *out, gla_matrix a, bool economy) {
  GLA_TRY(decompose(call, out, a, economy ? ECONOMY_SIZE : FULL_SIZE, true));
  GLA_TRY(gla_check_orthonormal(call, out->u));
  return gla_check_orthonormal(call, out->v);
}

gla_status gla_svd_to_invert(gla_call *call, gla_svd_factors *out, gla_matrix a) {
  GLA_TRY(decompose(call, out, a, ECONOMY_SIZE, false));
  return gla_to_host(call, &out->values);
}

gla_status gla_singular_values(gla_call *call, gla_matrix *values, gla_matrix a) {
  gla_svd_factors f;
  GLA_TRY(decompose(call, &f, a, NO_VECTORS, true));
  *values = f.values;
  return GLA_OK;
}
