// SPDX-License-Identifier: GPL-3.0-or-later
// a ^ k, for a scalar a or a whole k.
#include "core/operators/operators.h"

#include <math.h>
#include <stddef.h>

#include "core/array/parts.h"
#include "core/operators/functions.h"
#include "core/solver/solver.h"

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

static gla_status entrywise_power(gla_call *call, gla_matrix *out, gla_matrix a,
                                  gla_matrix exponent) {
  gla_array power;
  GLA_TRY(gla_require_array(call, a));
  GLA_TRY(gla_map2(call, &power, GLA_POWER, gla_array_of(a), gla_array_of(exponent)));
  *out = power.matrix;
  return GLA_OK;
}

static gla_status diagonal_power(gla_call *call, gla_matrix *out, gla_matrix d,
                                 gla_matrix exponent) {
  GLA_TRY(entrywise_power(call, out, gla_diagonal_values(d).matrix, exponent));
  *out = gla_as_diagonal(*out, d.rows, d.cols).matrix;
  return GLA_OK;
}

static gla_status new_identity(gla_call *call, gla_matrix *out, gla_matrix like) {
  const gla_type type = gla_real_type(like.type);
  return gla_create(call, out, (gla_recipe){.contents = GLA_IDENTITY, .type = type}, like.rows,
                    like.cols);
}

// Octave's power warns only of an exactly singular matrix, and in words of its own.
static gla_status invert_quietly(gla_call *call, gla_matrix *a) {
  GLA_TRY(gla_invert(call, a, NULL, *a, GLA_FULL));
  const bool is_singular = call->warning == GLA_SINGULAR;
  call->warning = GLA_NO_WARNING;
  return is_singular ? GLA_FALL_BACK("the matrix is singular") : GLA_OK;
}

gla_status gla_power(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix exponent) {
  if (!gla_is_scalar(exponent) || gla_is_sparse(exponent))
    return GLA_FALL_BACK("the exponent is not a full scalar");
  if (gla_is_scalar(a))
    return entrywise_power(call, out, a, exponent);
  if (a.rows != a.cols || gla_is_empty(a))
    return GLA_FALL_BACK("the matrix is empty or not square");
  if (gla_is_single(exponent.type) && a.kind != GLA_KIND_DENSE)
    return GLA_FALL_BACK("the exponent is single and the matrix is not full; try double (K)");
  double k = 0;
  GLA_TRY(gla_read_number(call, &k, exponent));
  if (k != rint(k) || fabs(k) > 0x1p53)
    return GLA_FALL_BACK("the exponent is not an integer up to 2^53");
  if (k < 2 && gla_is_sparse(a))
    return GLA_FALL_BACK("the matrix is sparse and the exponent is below 2; try full (A)");
  if (gla_is_single(gla_common_type(a.type, exponent.type))) { // which Octave does only in full
    GLA_TRY(gla_make_dense(call, &a));
    GLA_TRY(gla_convert(call, &a, gla_common_type(a.type, GLA_SINGLE)));
  }
  if (a.kind == GLA_KIND_DIAGONAL)
    return diagonal_power(call, out, a, exponent);
  if (k == 0)
    return a.kind == GLA_KIND_DENSE ? new_identity(call, out, a)
                                    : gla_multiply(call, out, gla_transposed(a), a);
  if (k < 2 && a.type == GLA_LOGICAL)
    GLA_TRY(gla_convert(call, &a, GLA_DOUBLE));
  if (k < 0)
    GLA_TRY(invert_quietly(call, &a));
  return by_repeated_squaring(call, out, a, (int64_t)fabs(k));
}
