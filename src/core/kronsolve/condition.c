// SPDX-License-Identifier: GPL-3.0-or-later
// The condition of an operator. The conditions of shared factors multiply, and the reduced diagonal
// bounds the rest. Where that leaves doubt, one step of Hager's method measures the inverse, with
// all its vectors on the back end.
#include <math.h>

#include "core/array/parts.h"
#include "core/kronsolve/method.h"
#include "core/operators/functions.h"
#include "gla/condition.h"

// The signs of a column where its modulus is largest, and 0 elsewhere.
static gla_status signs_at_peaks(gla_call *call, gla_matrix *x) {
  const gla_matrix given = *x;
  if (!call->backend->array)
    return gla_ask_octave(call, "signs_at_peaks", x, 1, &given, 1);
  gla_array marks, largest, signs;
  GLA_TRY(gla_array_map1(call, &marks, GLA_ABS, gla_array_of(given)));
  GLA_TRY(gla_reduce_all(call, &largest, GLA_LARGEST_MODULUS, marks));
  GLA_TRY(gla_array_map2(call, &marks, GLA_EQUAL, marks, largest));
  GLA_TRY(gla_array_map1(call, &signs, GLA_SIGN, gla_array_of(given)));
  GLA_TRY(gla_array_map2(call, &signs, GLA_TIMES, signs, marks));
  *x = signs.matrix;
  return GLA_OK;
}

static gla_status norm_of(gla_call *call, double *norm, gla_matrix x) {
  const double *norms = NULL;
  GLA_TRY(gla_column_norms(call, &norms, x));
  *norm = norms[0];
  return GLA_OK;
}

// Right-hand sides have about the square root of K's size, so that no solution leaves the range.
static gla_status solve_scaled(gla_call *call, gla_matrix *x, const gla_kron_method *method,
                               double scale, bool transposed) {
  GLA_TRY(gla_multiple_of(call, x, scale, *x, x->type));
  return gla_apply_method(call, x, method, *x, transposed);
}

// The same pseudo-random column on every call, which leaves the user's generator alone.
static gla_status new_noise(gla_call *call, gla_matrix *x, const gla_kron_method *method) {
  const gla_draw draw = {.distribution = GLA_NORMAL};
  GLA_TRY(gla_new_dense(call, x, gla_real_type(method->type), method->rows, 1));
  const gla_dense column = gla_dense_view(*x);
  return call->backend->dense->random(&column, &draw);
}

static gla_status add(gla_call *call, gla_matrix y, double weight, gla_matrix x) {
  return gla_add_multiple(call, gla_values_view(y), true, weight, 0, gla_values_view(x));
}

// x = K * (x + noise) - K * noise. For a regular x, such as a constant one, the rounding errors of
// K * x would be alike, and so pass for an eigenvalue.
static gla_status multiply_with_dither(gla_call *call, gla_matrix *x, const gla_kron_method *method,
                                       double norm) {
  const struct gla_held *mark = call->held;
  gla_matrix noise;
  GLA_TRY(new_noise(call, &noise, method));
  GLA_TRY(gla_multiple_of(call, &noise, norm / (double)x->rows, noise, x->type));
  GLA_TRY(add(call, *x, 1, noise));
  GLA_TRY(gla_apply_operator(call, x, method, *x, false));
  GLA_TRY(gla_apply_operator(call, &noise, method, noise, false));
  GLA_TRY(add(call, *x, -1, noise));
  return gla_discard_all_but(call, mark, *x);
}

static gla_status measure(gla_call *call, double *rcond, const gla_kron_method *method) {
  const gla_reduced_sum *const sum = &method->sum;
  const double root = sqrt(method->shared_norm * sum->norm) * exp2(sum->exponent / 2.0);
  const struct gla_held *mark = call->held;
  gla_matrix x;
  double count = 0, column = 0, again = 0;
  GLA_TRY(new_noise(call, &x, method));
  GLA_TRY(solve_scaled(call, &x, method, root, true));
  GLA_TRY(signs_at_peaks(call, &x));
  x = gla_conjugated(x);
  GLA_TRY(norm_of(call, &count, x));
  GLA_TRY(gla_discard_all_but(call, mark, x));
  GLA_TRY(solve_scaled(call, &x, method, root, false));
  GLA_TRY(norm_of(call, &column, x));
  GLA_TRY(gla_discard_all_but(call, mark, x));
  // Rounding gives a singular operator a tiny eigenvalue. Then K \ (K * x) is far shorter than x.
  GLA_TRY(multiply_with_dither(call, &x, method, column));
  GLA_TRY(gla_apply_method(call, &x, method, x, false));
  GLA_TRY(norm_of(call, &again, x));
  gla_discard_since(call, mark);
  // One column falls short of the inverse's norm, and that product has its own rounding.
  const double shortfall = 3;
  *rcond = isinf(column) ? 0 : count / column / root * fmin(again / column, 1) / shortfall;
  return GLA_OK;
}

gla_status gla_estimate_kron_rcond(gla_call *call, double *rcond, const gla_kron_method *method) {
  const gla_reduced_sum *const sum = &method->sum;
  *rcond = method->shared_rcond;
  if (!sum->paired) {
    const double size = cabs(sum->given->weight);
    *rcond = size == 0 || !isfinite(size) ? 0 * size : *rcond;
    return GLA_OK;
  }
  double smallest = 0;
  GLA_TRY(gla_smallest_pivot(call, &smallest, method));
  if (smallest == 0 || !isfinite(sum->norm))
    *rcond = 0 * sum->norm;
  if (gla_is_nearly_singular(*rcond, method->type))
    return GLA_OK;
  // The margin allows for the rounding of the eigenvalues.
  const double margin = 16;
  const double growth = gla_growth(method);
  *rcond *= smallest / sum->norm / (growth * growth * sqrt((double)method->rows));
  return method->is_triangular || gla_is_nearly_singular(*rcond / margin, method->type)
             ? measure(call, rcond, method)
             : GLA_OK;
}
