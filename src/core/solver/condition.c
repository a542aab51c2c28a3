// SPDX-License-Identifier: GPL-3.0-or-later
// Hager's method with Higham's extra test vector: a few solves on the back end, steered by work on
// single vectors on the host.
#include "core/solver/condition.h"

#include <complex.h>
#include <math.h>

typedef struct estimator {
  gla_call *call;
  gla_inverse inverse;
  gla_type type;
  double scale;      // of right-hand sides, which keeps solutions from overflow and underflow
  gla_matrix vector; // complex, on the host
  double complex *entries;
} estimator;

static double modulus(double complex x) {
  return cimag(x) == 0 ? fabs(creal(x)) : cabs(x);
}

gla_status gla_scaled_norm1(gla_call *call, double *norm, gla_masked t, double factor) {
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
  GLA_TRY(gla_scaled_norm1(call, &norm, a, factor));
  if (isinf(norm)) {
    factor = 0x1p-64;
    GLA_TRY(gla_scaled_norm1(call, &norm, a, factor));
  }
  *scale = isfinite(norm) && norm > 0 ? ldexp(1, ilogb(norm) / 2) / sqrt(factor) : norm;
  *rest = norm / *scale / factor;
  return GLA_OK;
}

// Replaces the vector v by scale * (matrix \ v), or with the adjoint, and gives its 1-norm.
static gla_status apply_inverse(const estimator *p, bool adjoint, double *norm) {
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

// From a vector of signs to the unit vector along which the norm grows fastest, to at least
// `slope`.
static gla_status find_steepest(const estimator *p, double *slope) {
  double complex *v = p->entries;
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
static gla_status climb(const estimator *p, double *condition) {
  enum { MOST_STEPS = 4 };
  for (int step = 0; step < MOST_STEPS && isfinite(*condition); ++step) {
    double norm = 0;
    for (double complex *v = p->entries; v < p->entries + p->vector.rows; ++v)
      *v = *v == 0 ? 1 : *v / modulus(*v);
    GLA_TRY(find_steepest(p, &norm));
    GLA_TRY(apply_inverse(p, false, &norm));
    if (norm <= *condition)
      break;
    *condition = norm;
  }
  return GLA_OK;
}

static gla_status estimate(const estimator *p, double *condition) {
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

static double reciprocal(double condition, double rest_of_norm) {
  return isinf(condition) ? 0 : 1 / condition / rest_of_norm;
}

// The slope from the probe is about the largest 2-norm of a column of the inverse, which bounds the
// 1-norms. If that leaves doubt, the column that it points to is measured. If that does too, *rcond
// is 0.
static gla_status estimate_roughly(const estimator *p, double *rcond, double rest, double enough) {
  const double margin_of_bound = gla_is_single(p->type) ? 0x1p8 : 0x1p20;
  const double margin_of_column = 0x1p10;
  for (int64_t i = 0; i < p->vector.rows; ++i)
    p->entries[i] = gla_probe_entry((uint32_t)i);
  double condition = 0;
  GLA_TRY(find_steepest(p, &condition));
  *rcond = reciprocal(condition * sqrt((double)p->vector.rows), rest);
  if (*rcond == 0 || *rcond > margin_of_bound * enough)
    return GLA_OK;
  double column = 0;
  GLA_TRY(apply_inverse(p, false, &column));
  *rcond = reciprocal(fmax(column, condition / 2), rest);
  if (!(*rcond > margin_of_column * enough))
    *rcond = 0;
  return GLA_OK;
}

gla_status gla_estimate_rcond(gla_call *call, double *rcond, gla_masked a, gla_inverse inverse,
                              double enough) {
  *rcond = INFINITY;
  if (gla_is_empty(a.matrix))
    return GLA_OK;
  estimator p = {call, inverse, .type = gla_common_type(a.matrix.type, a.matrix.type)};
  double rest = 0;
  GLA_TRY(split_norm(call, &p.scale, &rest, a));
  GLA_TRY(gla_new_on_host(call, &p.vector, GLA_COMPLEX_DOUBLE, a.matrix.rows, 1));
  p.entries = p.vector.storage->values->data;
  if (enough > 0) {
    GLA_TRY(estimate_roughly(&p, rcond, rest, enough));
    if (*rcond > 0)
      return GLA_OK;
  }
  double condition = 0;
  GLA_TRY(estimate(&p, &condition));
  *rcond = reciprocal(condition, rest);
  return GLA_OK;
}

void gla_warn_of_condition(gla_call *call, double rcond, gla_type type) {
  if (!gla_is_nearly_singular(rcond, type))
    return;
  call->warning = rcond == 0 ? GLA_SINGULAR : GLA_NEARLY_SINGULAR;
  call->rcond = rcond;
}
