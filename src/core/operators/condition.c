// SPDX-License-Identifier: GPL-3.0-or-later
// The condition of a triangle or a factored matrix, by Hager's method with Higham's extra test
// vector: a few solves on the back end, steered by work on single vectors on the host.
#include "core/operators/triangle.h"

#include <complex.h>
#include <math.h>

typedef struct probe {
  gla_call *call;
  gla_masked t;
  bool is_factor;    // the matrix is t * t', not t
  double scale;      // of right-hand sides, which keeps solutions from overflow and underflow
  gla_matrix vector; // complex, on the host
  double complex *entries;
} probe;

static gla_status norm1(gla_call *call, double *norm, gla_masked t, double factor) {
  if (t.matrix.kind == GLA_KIND_DENSE) {
    const gla_dense view = gla_masked_view(t);
    return call->backend->dense->norm1(&view, factor, norm);
  }
  GLA_TRY(gla_convert(call, &t.matrix, GLA_COMPLEX_DOUBLE));
  GLA_TRY(gla_to_host(call, &t.matrix));
  const gla_csr columns = gla_csr_view(t.matrix);
  const int64_t *offsets = columns.offsets;
  const double complex *values = columns.values;
  *norm = 0;
  for (int64_t col = 0; col < columns.rows; ++col) {
    double sum = 0;
    for (int64_t entry = offsets[col]; entry < offsets[col + 1]; ++entry)
      sum += cabs(factor * values[entry]);
    *norm = isnan(sum) || sum > *norm ? sum : *norm;
  }
  return GLA_OK;
}

// The square root of the norm, which is finite even where the norm is not.
static gla_status root_of_norm(gla_call *call, double *root, gla_masked t) {
  double norm = 0;
  GLA_TRY(norm1(call, &norm, t, 1));
  *root = sqrt(norm);
  if (isinf(norm)) {
    GLA_TRY(norm1(call, &norm, t, 0x1p-64));
    *root = sqrt(norm) * 0x1p32;
  }
  return GLA_OK;
}

// Replaces the vector v by scale * (matrix \ v), or with the adjoint, and gives its 1-norm.
static gla_status apply_inverse(const probe *p, bool adjoint, double *norm) {
  const gla_masked t = p->t;
  for (int64_t i = 0; i < p->vector.rows; ++i)
    p->entries[i] *= p->scale;
  gla_matrix x = p->vector;
  GLA_TRY(gla_convert(p->call, &x, gla_common_type(t.matrix.type, t.matrix.type)));
  if (p->is_factor || !adjoint)
    GLA_TRY(gla_substitute(p->call, &x, t, x, false));
  if (p->is_factor || adjoint)
    GLA_TRY(gla_substitute(p->call, &x, gla_masked_adjoint(t), x, false));
  GLA_TRY(gla_convert(p->call, &x, GLA_COMPLEX_DOUBLE));
  GLA_TRY(gla_to_host(p->call, &x));
  const double complex *solution = x.storage->values->data;
  *norm = 0;
  for (int64_t i = 0; i < p->vector.rows; ++i) {
    p->entries[i] = solution[i];
    *norm += cabs(solution[i]);
  }
  if (isnan(*norm))
    *norm = INFINITY;
  return GLA_OK;
}

// From a solution to the unit vector along which the norm grows fastest.
static gla_status turn_uphill(const probe *p) {
  double complex *v = p->entries;
  for (int64_t i = 0; i < p->vector.rows; ++i)
    v[i] = v[i] == 0 ? 1 : v[i] / cabs(v[i]);
  double unused = 0;
  GLA_TRY(apply_inverse(p, true, &unused));
  int64_t steepest = 0;
  for (int64_t i = 0; i < p->vector.rows; ++i)
    steepest = cabs(v[i]) > cabs(v[steepest]) ? i : steepest;
  for (int64_t i = 0; i < p->vector.rows; ++i)
    v[i] = i == steepest;
  return GLA_OK;
}

// Raises `condition` from the solution in hand, for as long as unit vectors give larger ones.
static gla_status climb(const probe *p, double *condition) {
  enum { MOST_STEPS = 4 };
  for (int step = 0; step < MOST_STEPS && isfinite(*condition); ++step) {
    double norm = 0;
    GLA_TRY(turn_uphill(p));
    GLA_TRY(apply_inverse(p, false, &norm));
    if (norm <= *condition)
      break;
    *condition = norm;
  }
  return GLA_OK;
}

static gla_status estimate(const probe *p, double *condition) {
  const int64_t n = p->vector.rows;
  for (int64_t i = 0; i < n; ++i)
    p->entries[i] = 1 / (double)n;
  GLA_TRY(apply_inverse(p, false, condition));
  GLA_TRY(climb(p, condition));
  // Alternating signs catch the matrices that mislead the climb.
  for (int64_t i = 0; i < n; ++i)
    p->entries[i] =
        (i % 2 ? -1 : 1) * (1 + (double)i / (double)gla_max(n - 1, 1)) / (1.5 * (double)n);
  double norm = 0;
  GLA_TRY(apply_inverse(p, false, &norm));
  if (norm <= *condition)
    return GLA_OK;
  *condition = norm;
  return climb(p, condition);
}

gla_status gla_estimate_rcond(gla_call *call, double *rcond, gla_masked t,
                              const gla_matrix *product) {
  *rcond = INFINITY;
  if (gla_is_empty(t.matrix))
    return GLA_OK;
  probe p = {.call = call, .t = t, .is_factor = product};
  GLA_TRY(root_of_norm(call, &p.scale, product ? (gla_masked){*product, false} : t));
  GLA_TRY(gla_new_on_host(call, &p.vector, GLA_COMPLEX_DOUBLE, t.matrix.rows, 1));
  p.entries = p.vector.storage->values->data;
  double condition = 0;
  GLA_TRY(estimate(&p, &condition));
  *rcond = isinf(condition) ? 0 : 1 / (condition * p.scale);
  return GLA_OK;
}
