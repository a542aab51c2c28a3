// SPDX-License-Identifier: GPL-3.0-or-later
// K \ B, refined where the method alone is not accurate enough.
#include <math.h>

#include "core/kronsolve/method.h"
#include "core/solver/condition.h"

// The largest of sizes[j] / norms[j] over the columns whose solutions neither overflow nor
// underflow.
static gla_status relative_size(gla_call *call, double *size, gla_matrix a, const double *norms) {
  const double *sizes = NULL;
  GLA_TRY(gla_column_norms(call, &sizes, a));
  *size = 0;
  for (int64_t j = 0; j < a.cols; ++j)
    if (isfinite(norms[j]) && norms[j] >= gla_realmin(a.type))
      *size = isnan(sizes[j]) ? INFINITY : fmax(*size, sizes[j] / norms[j]);
  return GLA_OK;
}

static bool is_graded(const gla_reduced_sum *sum) {
  for (int k = 0; k < sum->modes; ++k)
    if (sum->pairs[k].form.is_graded)
      return true;
  return false;
}

// x += K \ (b - K * x), until the backward error is at rounding level, or the corrections no longer
// shrink. A graded operator can hide large errors behind a small residual, so its corrections must
// vanish too. *backward_error is in units of eps.
static gla_status refine(gla_call *call, double *backward_error, gla_matrix x,
                         const gla_kron_method *method, gla_matrix b, bool transposed) {
  enum { MOST_STEPS = 30, ROUNDING_LEVEL = 4 };
  const double epsilon = gla_epsilon(method->type);
  const double norm = ldexp(method->shared_norm * method->sum.norm, method->sum.exponent);
  const double growth = gla_growth(method);
  bool is_settled = !is_graded(&method->sum);
  double last_change = 1;
  for (int step = 0;; ++step) {
    const struct gla_held *mark = call->held;
    const double *norms = NULL;
    double residual = 0, change = 0;
    gla_matrix r;
    GLA_TRY(gla_column_norms(call, &norms, x));
    GLA_TRY(gla_apply_operator(call, &r, method, x, transposed));
    GLA_TRY(gla_add_multiple(call, gla_values_view(r), true, -1, 0, gla_values_view(b)));
    GLA_TRY(relative_size(call, &residual, r, norms));
    *backward_error = isinf(residual) ? 0 : residual / norm / epsilon; // nothing mends an overflow
    if (isinf(residual) || step == MOST_STEPS || (is_settled && *backward_error <= ROUNDING_LEVEL))
      return GLA_OK;
    GLA_TRY(gla_apply_method(call, &r, method, r, transposed));
    GLA_TRY(gla_make_plain(call, &r));
    GLA_TRY(relative_size(call, &change, r, norms));
    if (change == 0 || change > last_change / 2)
      return GLA_OK;
    GLA_TRY(gla_add_multiple(call, gla_values_view(x), true, -1, 0, gla_values_view(r)));
    gla_discard_since(call, mark);
    is_settled |= change * (change / last_change) <= epsilon;
    last_change = change;
    // So small a step can leave no error of its own.
    if (is_settled && change * growth * growth <= 1) {
      *backward_error = 0;
      return GLA_OK;
    }
  }
}

static bool needs_refinement(const gla_kron_method *method) {
  return method->sum.paired &&
         (is_graded(&method->sum) || gla_growth(method) > gla_harmless_growth(method));
}

static gla_status solve(gla_call *call, gla_matrix *x, gla_kron_method **method, gla_kronop k,
                        gla_matrix b, bool transposed) {
  if (!needs_refinement(*method))
    return gla_apply_method(call, x, *method, b, transposed);
  double backward_error = 0;
  bool has_changed = false;
  GLA_TRY(gla_convert(call, &b, gla_common_type((*method)->type, b.type)));
  GLA_TRY(gla_make_plain(call, &b));
  GLA_TRY(gla_apply_method(call, x, *method, b, transposed));
  GLA_TRY(gla_make_plain(call, x));
  GLA_TRY(refine(call, &backward_error, *x, *method, b, transposed));
  double smallest = 0;
  if (backward_error > gla_harmless_growth(*method) && (*method)->shared_rcond != 0)
    GLA_TRY(gla_smallest_pivot(call, &smallest, *method));
  if (smallest != 0) // no other form would mend a singular operator
    GLA_TRY(gla_make_stable(call, &has_changed, method, k));
  return has_changed ? solve(call, x, method, k, b, transposed) : GLA_OK;
}

static gla_status warn_of_condition(gla_call *call, gla_kron_method *method) {
  if (method->rows == method->cols && !method->has_rcond && call->warns_of_singularity()) {
    GLA_TRY(gla_estimate_kron_rcond(call, &method->rcond, method));
    method->has_rcond = true;
  }
  call->warning = GLA_NO_WARNING; // a factor's own division may have left one
  if (method->has_rcond)
    gla_warn_of_condition(call, method->rcond, method->type);
  return GLA_OK;
}

// X * K = B is K.' * X.' = B.'.
gla_status gla_kronop_divide(gla_call *call, bool *is_structured, gla_matrix *x, gla_kronop k,
                             gla_matrix b, bool right) {
  const bool in_single = gla_is_single(k.terms->type) || gla_is_single(b.type);
  const gla_type type = gla_float_type(in_single, gla_is_complex(b.type));
  gla_kron_method *method = NULL;
  GLA_TRY(gla_find_method(call, &method, k, type));
  *is_structured = method != NULL;
  if (!method)
    return GLA_OK;
  b = gla_transposed_if(right, b);
  if (gla_is_empty(b)) {
    GLA_TRY(gla_new_dense(call, x, gla_float_type(in_single, false),
                          right ? method->rows : method->cols, 0));
  } else {
    GLA_TRY(gla_make_dense(call, &b));
    GLA_TRY(gla_convert(call, &b, type));
    GLA_TRY(solve(call, x, &method, k, b, right));
    GLA_TRY(warn_of_condition(call, method));
  }
  *x = gla_transposed_if(right, *x);
  return GLA_OK;
}
