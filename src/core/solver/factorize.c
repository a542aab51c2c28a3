// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing a factorisation, as Octave's \ does.
#include <math.h>
#include <stddef.h>

#include "core/solver/factors.h"

static gla_step dividing(gla_matrix t, gla_shape shape, bool unit) {
  t.shape = shape;
  return (gla_step){{t, unit}, true};
}

static gla_step multiplying(gla_matrix a) {
  return (gla_step){{a, false}, false};
}

// Leaves no steps unless `a` is Hermitian and clearly definite. The pivots are no guide to that: a
// smooth kernel's can be harmless while the matrix is singular.
static gla_status try_cholesky(gla_call *call, gla_factors *f, gla_matrix a) {
  *f = (gla_factors){.type = a.type};
  bool hermitian = false;
  GLA_TRY(gla_is_hermitian(call, &hermitian, a));
  if (!hermitian)
    return GLA_OK;
  gla_matrix l;
  int64_t failed_pivot = 0;
  GLA_TRY(gla_cholesky(call, &l, &failed_pivot, a, GLA_LOWER));
  if (failed_pivot == 0) {
    f->count = 2;
    f->steps[0] = dividing(l, GLA_LOWER, false);
    f->steps[1] = dividing(gla_adjoint(l), GLA_UPPER, false);
    GLA_TRY(gla_estimate_from_factors(call, f, (gla_masked){a, false}, gla_epsilon(a.type)));
  }
  if (gla_is_nearly_singular(f)) {
    f->count = 0;
    gla_discard(call, l);
  }
  return GLA_OK;
}

static void set_lu_steps(gla_factors *f, gla_lu_factors lu) {
  f->count = 3;
  f->steps[0] = multiplying(lu.p);
  f->steps[1] = dividing(lu.packed, GLA_LOWER, true);
  f->steps[2] = dividing(lu.packed, GLA_UPPER, false);
  f->is_odd = lu.is_odd;
}

static gla_status factor_and_estimate(gla_call *call, gla_factors *f, gla_lu_factors *lu,
                                      gla_matrix a) {
  GLA_TRY(gla_to_backend(call, &a));
  GLA_TRY(gla_factor_lu(call, lu, a));
  if (lu->has_zero_pivot)
    return GLA_OK;
  set_lu_steps(f, *lu);
  return gla_estimate_from_factors(call, f, (gla_masked){a, false}, gla_epsilon(a.type));
}

static gla_status by_lu(gla_call *call, gla_factors *f, gla_matrix a) {
  const gla_backend *solver = NULL;
  gla_lu_factors lu;
  *f = (gla_factors){.type = a.type};
  GLA_TRY(gla_open_solver(call, &solver, GLA_LU, a.rows, a.cols));
  GLA_TRY_ON(call, solver, factor_and_estimate(call, f, &lu, a));
  if (lu.has_zero_pivot) {
    f->is_singular = true;
    gla_discard(call, lu.packed);
    return GLA_OK;
  }
  GLA_TRY(gla_to_backend(call, &lu.packed));
  GLA_TRY(gla_to_backend(call, &lu.p));
  set_lu_steps(f, lu);
  return GLA_OK;
}

// Singular values below this share of the largest are what rounding makes of zeros. It is the
// tolerance of rank, within bounds: with many rows, that would take real digits for noise.
static double noise_level(gla_matrix tall) {
  const double most = gla_is_single(tall.type) ? 1e-6 : 1e-12;
  return fmin((double)gla_max(tall.rows, 8) * gla_epsilon(tall.type), most);
}

// For a tall A = Q * R, pinv (A) = pinv (R) * Q', and R's condition tells if that is inv (R).
static gla_status by_tall_qr(gla_call *call, gla_factors *f, gla_matrix a) {
  const double noise = noise_level(a);
  const double doubtful = 4 * noise; // the estimate is for another norm
  gla_matrix q;
  gla_matrix r;
  GLA_TRY(gla_qr(call, &q, &r, a, true));
  GLA_TRY(gla_to_backend(call, &q));
  GLA_TRY(gla_to_backend(call, &r));
  *f = (gla_factors){.type = a.type,
                     .count = 2,
                     .steps = {multiplying(gla_adjoint(q)), dividing(r, GLA_UPPER, false)}};
  GLA_TRY(gla_estimate_from_factors(call, f, (gla_masked){r, false}, doubtful));
  if (f->rcond > doubtful)
    return GLA_OK;
  gla_matrix left;
  gla_matrix right;
  GLA_TRY(gla_split_pseudo_inverse(call, &left, &right, r, 0, noise));
  f->count = 3;
  f->steps[1] = multiplying(left);
  f->steps[2] = multiplying(right);
  return GLA_OK;
}

// pinv (A) = pinv (A')', which takes the adjoint steps from the end.
static gla_status by_least_squares(gla_call *call, gla_factors *f, gla_matrix a) {
  const bool wide = a.rows < a.cols;
  gla_factors tall;
  GLA_TRY(by_tall_qr(call, &tall, wide ? gla_adjoint(a) : a));
  *f = tall;
  f->rcond = 0;
  f->is_singular = a.rows == a.cols;
  for (int i = 0; wide && i < tall.count; ++i) {
    const gla_step step = tall.steps[tall.count - 1 - i];
    f->steps[i] = (gla_step){gla_masked_adjoint(step.by), step.divides};
  }
  return GLA_OK;
}

static gla_status in_precision(gla_call *call, gla_matrix *a, bool in_single) {
  GLA_TRY(gla_convert(call, a, gla_float_type(in_single, gla_is_complex(a->type))));
  return gla_require_finite(call, a);
}

gla_status gla_factorize(gla_call *call, gla_factors *f, gla_matrix a, bool in_single) {
  bool found = false;
  GLA_TRY(gla_find_factors(call, &found, f, a, in_single));
  if (found)
    return GLA_OK;
  gla_matrix converted = a;
  GLA_TRY(in_precision(call, &converted, in_single));
  GLA_TRY(try_cholesky(call, f, converted));
  if (f->count == 0)
    GLA_TRY(by_lu(call, f, converted));
  gla_keep_factors(f, a);
  return GLA_OK;
}

gla_status gla_factorize_for_solve(gla_call *call, gla_factors *f, gla_matrix a, bool in_single) {
  bool found = a.rows == a.cols;
  GLA_TRY(found ? gla_factorize(call, f, a, in_single)
                : gla_find_factors(call, &found, f, a, in_single));
  if (found && f->count > 0)
    return GLA_OK;
  gla_matrix converted = a;
  GLA_TRY(in_precision(call, &converted, in_single));
  GLA_TRY(by_least_squares(call, f, converted));
  gla_keep_factors(f, a);
  return GLA_OK;
}
