// SPDX-License-Identifier: GPL-3.0-or-later
// Hager's method with Higham's extra test vector: a few solves on the back end, steered by work on
// single vectors on the host.
#include "core/solver/condition.h"

#include <complex.h>
#include <math.h>

typedef struct probe {
  gla_call *call;
  gla_inverse inverse;
  gla_type type;
  double scale;      // of right-hand sides, which keeps solutions from overflow and underflow
  gla_matrix vector; // complex, on the host
  double complex *entries;
} probe;

static double modulus(double complex x) {
  return cimag(x) == 0 ? fabs(creal(x)) : cabs(x);
}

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

// The norm, which may overflow, as scale * rest. The scale is a power of two near its square root.
static gla_status split_norm(gla_call *call, double *scale, double *rest, gla_masked a) {
  double factor = 1;
  double norm = 0;
  GLA_TRY(norm1(call, &norm, a, factor));
  if (isinf(norm)) {
    factor = 0x1p-64;
    GLA_TRY(norm1(call, &norm, a, factor));
  }
  *scale = isfinite(norm) && norm > 0 ? ldexp(1, ilogb(norm) / 2) / sqrt(factor) : norm;
  *rest = norm / *scale / factor;
  return GLA_OK;
}

// Replaces the vector v by scale * (matrix \ v), or with the adjoint, and gives its 1-norm.
static gla_status apply_inverse(const probe *p, bool adjoint, double *norm) {
  for (int64_t i = 0; i < p->vector.rows; ++i)
    p->entries[i] *= p->scale;
  gla_matrix x = p->vector;
  GLA_TRY(gla_convert(p->call, &x, p->type));
  GLA_TRY(p->inverse.apply(p->call, &x, p->inverse.factors, adjoint));
  GLA_TRY(gla_convert(p->call, &x, GLA_COMPLEX_DOUBLE));
  GLA_TRY(gla_to_host(p->call, &x));
  const double complex *solution = x.storage->values->data;
  *norm = 0;
  for (int64_t i = 0; i < p->vector.rows; ++i) {
    p->entries[i] = solution[i];
    *norm += modulus(solution[i]);
  }
  if (isnan(*norm))
    *norm = INFINITY;
  return GLA_OK;
}

// From a solution to the unit vector along which the norm grows fastest, to at least `slope`.
static gla_status turn_uphill(const probe *p, double *slope) {
  double complex *v = p->entries;
  for (int64_t i = 0; i < p->vector.rows; ++i)
    v[i] = v[i] == 0 ? 1 : v[i] / modulus(v[i]);
  double norm = 0;
  GLA_TRY(apply_inverse(p, true, &norm));
  int64_t steepest = 0;
  for (int64_t i = 0; i < p->vector.rows; ++i)
    steepest = modulus(v[i]) > modulus(v[steepest]) ? i : steepest;
  *slope = isinf(norm) ? norm : modulus(v[steepest]);
  for (int64_t i = 0; i < p->vector.rows; ++i)
    v[i] = i == steepest;
  return GLA_OK;
}

// Raises `condition` from the solution in hand, for as long as unit vectors give larger ones.
static gla_status climb(const probe *p, double *condition) {
  enum { MOST_STEPS = 4 };
  for (int step = 0; step < MOST_STEPS && isfinite(*condition); ++step) {
    double norm = 0;
    GLA_TRY(turn_uphill(p, &norm));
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

// One turn from a vector with no structure, which a small singular value's vector cannot avoid.
static gla_status estimate_roughly(const probe *p, double *condition) {
  const int64_t n = p->vector.rows;
  uint64_t state = 1;
  for (int64_t i = 0; i < n; ++i) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    p->entries[i] = (ldexp((double)(state >> 11), -52) - 1) / (double)n;
  }
  GLA_TRY(apply_inverse(p, false, condition));
  return isinf(*condition) ? GLA_OK : turn_uphill(p, condition);
}

static double reciprocal(double condition, double rest_of_norm) {
  return isinf(condition) ? 0 : 1 / condition / rest_of_norm;
}

gla_status gla_estimate_rcond(gla_call *call, double *rcond, gla_masked a, gla_inverse inverse,
                              double enough) {
  enum { MARGIN = 1024 }; // by which the rough estimate is trusted
  *rcond = INFINITY;
  if (gla_is_empty(a.matrix))
    return GLA_OK;
  probe p = {call, inverse, .type = gla_common_type(a.matrix.type, a.matrix.type)};
  double rest = 0;
  double condition = 0;
  GLA_TRY(split_norm(call, &p.scale, &rest, a));
  GLA_TRY(gla_new_on_host(call, &p.vector, GLA_COMPLEX_DOUBLE, a.matrix.rows, 1));
  p.entries = p.vector.storage->values->data;
  if (enough > 0) {
    GLA_TRY(estimate_roughly(&p, &condition));
    *rcond = reciprocal(condition, rest);
    if (*rcond > MARGIN * enough)
      return GLA_OK;
  }
  GLA_TRY(estimate(&p, &condition));
  *rcond = reciprocal(condition, rest);
  return GLA_OK;
}
