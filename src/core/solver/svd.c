// SPDX-License-Identifier: GPL-3.0-or-later
// A = U * diag (values) * V'.
#include <stddef.h>

#include "core/array/array.h"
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
  f->u.narrowable = f->v.narrowable = gla_is_complex(type);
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

// The polar method is faster even with vectors that nobody wants, but needs far more memory.
static gla_status run_solver(gla_call *call, gla_svd_factors *f, gla_matrix a, vectors wanted) {
  if (call->backend->solver->polar_svd) {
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
static gla_status decompose(gla_call *call, gla_svd_factors *f, gla_matrix a, vectors wanted) {
  const gla_backend *solver = NULL;
  const int64_t longer = gla_max(a.rows, a.cols);
  GLA_TRY(gla_require_gpu(call, a));
  GLA_TRY(gla_narrow(call, &a));
  GLA_TRY(gla_make_dense(call, &a));
  GLA_TRY(gla_open_solver(call, &solver, GLA_SVD, longer,
                          wanted == FULL_SIZE ? longer : gla_min(a.rows, a.cols)));
  const bool turned = a.rows < a.cols && solver != call->host;
  GLA_TRY_ON(call, solver, run_solver(call, f, turned ? gla_adjoint(a) : a, wanted));
  gla_array moduli; // a zero may come with its sign
  GLA_TRY(gla_array_map1(call, &moduli, GLA_ABS, gla_array_of(f->values)));
  *f = (gla_svd_factors){turned ? f->v : f->u, moduli.matrix, turned ? f->u : f->v};
  return GLA_OK;
}

gla_status gla_svd(gla_call *call, gla_svd_factors *out, gla_matrix a, bool economy) {
  return decompose(call, out, a, economy ? ECONOMY_SIZE : FULL_SIZE);
}

gla_status gla_singular_values(gla_call *call, gla_matrix *values, gla_matrix a) {
  gla_svd_factors f;
  GLA_TRY(decompose(call, &f, a, NO_VECTORS));
  *values = f.values;
  return GLA_OK;
}
