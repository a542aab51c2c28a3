// SPDX-License-Identifier: GPL-3.0-or-later
// a ^ k, for a scalar a or a whole k.
#include "core/operators/operators.h"

#include <math.h>

#include "core/operators/functions.h"

// power = power * factor, which frees the old power unless that is `base`.
static gla_status multiply_by(gla_call *call, gla_matrix *power, gla_matrix factor,
                              gla_matrix base) {
  const gla_matrix old = *power;
  GLA_TRY(gla_poll());
  GLA_TRY(gla_multiply(call, power, old, factor));
  if (old.storage != base.storage && old.storage != power->storage)
    gla_discard(call, old);
  return GLA_OK;
}

static gla_status by_repeated_squaring(gla_call *call, gla_matrix *power, gla_matrix a, int64_t k) {
  GLA_TRY(gla_to_backend(call, &a));
  *power = a;
  for (int bit = ilogb((double)k) - 1; bit >= 0; --bit) {
    GLA_TRY(multiply_by(call, power, *power, a));
    if ((k >> bit) % 2 != 0)
      GLA_TRY(multiply_by(call, power, a, a));
  }
  return GLA_OK;
}

static gla_status scalar_power(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix exponent) {
  gla_array power;
  GLA_TRY(gla_require_array(call, a));
  GLA_TRY(gla_map2(call, &power, GLA_POWER, gla_array_of(a), gla_array_of(exponent)));
  *out = power.matrix;
  return GLA_OK;
}

gla_status gla_power(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix exponent) {
  if (!gla_is_scalar(exponent) || gla_is_sparse(exponent))
    return GLA_UNSUPPORTED;
  if (gla_is_scalar(a))
    return scalar_power(call, out, a, exponent);
  // Of a diagonal matrix Octave takes the power of each entry.
  if (a.rows != a.cols || gla_is_empty(a) || a.kind == GLA_KIND_DIAGONAL ||
      gla_is_single(exponent.type))
    return GLA_UNSUPPORTED;
  double k = 0;
  GLA_TRY(gla_read_number(call, &k, exponent));
  if (k != rint(k) || k < 2 || k > 0x1p53)
    return GLA_UNSUPPORTED;
  return by_repeated_squaring(call, out, a, (int64_t)k);
}
