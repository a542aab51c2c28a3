// SPDX-License-Identifier: GPL-3.0-or-later
// Norms that need no decomposition.
#include <float.h>
#include <math.h>
#include <stddef.h>

#include "core/array/parts.h"

gla_status gla_array_norm(gla_call *call, gla_array *out, gla_array x, gla_norm_kind kind) {
  GLA_TRY(gla_require_2d(x));
  GLA_TRY(gla_require_numeric(x.matrix));
  if (kind == GLA_NORM_FRO || (kind == GLA_NORM_2 && gla_is_vector(x)))
    return gla_reduce_all(call, out, GLA_EUCLIDEAN, x);
  if (kind == GLA_NORM_2)
    return GLA_FALL_BACK("the 2-norm of a matrix needs its singular values");
  if (gla_is_vector(x))
    return gla_reduce_all(call, out, kind == GLA_NORM_1 ? GLA_SUM_OF_MODULI : GLA_LARGEST_MODULUS,
                          x);
  gla_array sums;
  if (x.matrix.kind == GLA_KIND_DIAGONAL)
    GLA_TRY(gla_array_map1(call, &sums, GLA_ABS, gla_diagonal_values(x.matrix)));
  else
    GLA_TRY(gla_array_reduce(call, &sums, NULL, GLA_SUM_OF_MODULI, x, kind == GLA_NORM_1 ? 0 : 1));
  return gla_reduce_all(call, out, GLA_RUNNING_MAXIMUM, sums);
}

// The moduli are divided by the dominant one, so that their powers neither overflow nor underflow.
static gla_status power_norms(gla_call *call, gla_array *out, gla_array moduli, double p, int dim) {
  gla_array scale;
  GLA_TRY(gla_convert(call, &moduli.matrix, GLA_DOUBLE));
  GLA_TRY(gla_array_reduce(call, &scale, NULL, p > 0 ? GLA_MAXIMUM : GLA_MINIMUM, moduli, dim));
  GLA_TRY(gla_with_number(call, &scale, GLA_SMALLER, scale, DBL_MAX));
  GLA_TRY(gla_with_number(call, &scale, GLA_LARGER, scale, DBL_TRUE_MIN));
  GLA_TRY(gla_array_map2(call, out, GLA_DIVIDE, moduli, scale));
  GLA_TRY(gla_with_number(call, out, GLA_POWER, *out, p));
  GLA_TRY(gla_array_reduce(call, out, NULL, GLA_SUM, *out, dim));
  GLA_TRY(gla_with_number(call, out, GLA_POWER, *out, 1 / p));
  return gla_array_map2(call, out, GLA_TIMES, *out, scale);
}

// The least modulus of each line. Unlike min, it is NaN if any entry is.
static gla_status least_moduli(gla_call *call, gla_array *out, gla_array moduli, int dim) {
  gla_array nan_or_sign;
  GLA_TRY(gla_array_reduce(call, &nan_or_sign, NULL, GLA_LARGEST_MODULUS, moduli, dim));
  GLA_TRY(gla_array_map1(call, &nan_or_sign, GLA_SIGN, nan_or_sign));
  GLA_TRY(gla_array_reduce(call, out, NULL, GLA_MINIMUM, moduli, dim));
  return gla_array_map2(call, out, GLA_TIMES, *out, nan_or_sign);
}

gla_reduction gla_reduction_for_norm(double p) {
  return p == 1 ? GLA_SUM_OF_MODULI : p == 2 ? GLA_EUCLIDEAN : GLA_LARGEST_MODULUS;
}

gla_status gla_vector_norms(gla_call *call, gla_array *out, gla_array x, double p, int dim) {
  GLA_TRY(gla_require_array(call, x.matrix));
  GLA_TRY(gla_require_numeric(x.matrix));
  if (isnan(p))
    return GLA_FALL_BACK("P is NaN");
  if (p == 1 || p == 2 || p == HUGE_VAL)
    return gla_array_reduce(call, out, NULL, gla_reduction_for_norm(p), x, dim);
  GLA_TRY(gla_array_map1(call, &x, GLA_ABS, x));
  if (p == 0)
    GLA_TRY(gla_array_reduce(call, out, NULL, GLA_COUNT_NONZERO, x, dim));
  else
    GLA_TRY(isinf(p) ? least_moduli(call, out, x, dim) : power_norms(call, out, x, p, dim));
  return gla_convert(call, &out->matrix, x.matrix.type);
}
