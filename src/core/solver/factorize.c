// SPDX-License-Identifier: GPL-3.0-or-later
// Choosing a factorisation, as Octave's \ does.
#include <math.h>
#include <stddef.h>

#include "core/solver/factors.h"

static gla_status estimate(gla_call *call, gla_factors *f, gla_matrix a) {
  return gla_estimate_from_factors(call, f, (gla_masked){a, false}, gla_epsilon(a.type));
}

// Leaves no steps unless `a` is Hermitian and clearly definite. That takes the estimate: a smooth
// kernel matrix can have pivots far from 0 and still be singular.
static gla_status try_cholesky(gla_call *call, gla_factors *f, gla_matrix a) {
  *f = (gla_factors){.type = a.type};
  bool hermitian = false;
  if (call->backend->dense->cholesky_leaf)
    GLA_TRY(gla_is_hermitian(call, &hermitian, a));
  if (!hermitian)
    return GLA_OK;
  gla_matrix l;
  int64_t failed_pivot = 0;
  GLA_TRY(gla_cholesky(call, &l, &failed_pivot, a, GLA_LOWER));
  if (failed_pivot == 0) {
    f->count = 2;
    f->steps[0] = gla_dividing(l, GLA_LOWER, false);
    f->steps[1] = gla_dividing(gla_adjoint(l), GLA_UPPER, false);
    GLA_TRY(estimate(call, f, a));
  }
  if (gla_is_nearly_singular(f->rcond, f->type)) {
    f->count = 0;
    gla_discard(call, l);
  }
  return GLA_OK;
}

static void set_lu_steps(gla_factors *f, gla_lu_factors lu) {
  f->count = 3;
  f->steps[0] = gla_multiplying(lu.p);
  f->steps[1] = gla_dividing(lu.packed, GLA_LOWER, true);
  f->steps[2] = gla_dividing(lu.packed, GLA_UPPER, false);
  f->is_odd = lu.is_odd;
}

static gla_status factor_and_estimate(gla_call *call, gla_factors *f, gla_lu_factors *lu,
                                      gla_matrix a, bool with_estimate) {
  GLA_TRY(gla_to_backend(call, &a));
  GLA_TRY(gla_factor_lu(call, lu, a));
  if (lu->has_zero_pivot)
    return GLA_OK;
  set_lu_steps(f, *lu);
  f->rcond = NAN;
  return with_estimate ? estimate(call, f, a) : GLA_OK;
}

static gla_status by_lu(gla_call *call, gla_factors *f, gla_matrix a, bool with_estimate) {
  const gla_backend *solver = NULL;
  gla_lu_factors lu;
  *f = (gla_factors){.type = a.type};
  GLA_TRY(gla_open_solver(call, &solver, GLA_LU, a.rows, a.cols));
  GLA_TRY_ON(call, solver, factor_and_estimate(call, f, &lu, a, with_estimate));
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

static gla_status in_precision(gla_call *call, gla_matrix *a, bool in_single) {
  GLA_TRY(gla_convert(call, a, gla_float_type(in_single, gla_is_complex(a->type))));
  return gla_require_finite(call, a);
}

gla_status gla_factorize(gla_call *call, gla_factors *f, gla_matrix a, bool in_single,
                         bool with_estimate) {
  bool found = false;
  GLA_TRY(gla_find_factors(call, &found, f, a, in_single));
  if (found && !(with_estimate && isnan(f->rcond)))
    return GLA_OK;
  gla_matrix converted = a;
  GLA_TRY(in_precision(call, &converted, in_single));
  GLA_TRY((found ? estimate : try_cholesky)(call, f, converted));
  if (f->count == 0)
    GLA_TRY(by_lu(call, f, converted, with_estimate));
  return gla_keep_factors(call, f, a);
}

gla_status gla_factorize_for_solve(gla_call *call, gla_factors *f, gla_matrix a, bool in_single) {
  bool found = a.rows == a.cols;
  GLA_TRY(found ? gla_factorize(call, f, a, in_single, call->warns_of_singularity())
                : gla_find_factors(call, &found, f, a, in_single));
  if (found && f->count > 0)
    return GLA_OK;
  gla_matrix converted = a;
  GLA_TRY(in_precision(call, &converted, in_single));
  GLA_TRY(gla_factorize_least_squares(call, f, converted));
  return gla_keep_factors(call, f, a);
}
