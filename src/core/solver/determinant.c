// SPDX-License-Identifier: GPL-3.0-or-later
// The determinant, as the product of the pivots.
#include <complex.h>
#include <math.h>

#include "core/solver/factors.h"

// x * 2^exponent, where x is kept near 1 so that no partial product overflows or underflows.
typedef struct wide_number {
  double complex x;
  int64_t exponent;
} wide_number;

double complex gla_times_power_of_two(double complex x, int64_t exponent) {
  const int bounded = (int)gla_max(-4 * DBL_MAX_EXP, gla_min(exponent, 4 * DBL_MAX_EXP));
  return CMPLX(ldexp(creal(x), bounded), ldexp(cimag(x), bounded));
}

static wide_number widened(double complex x, int64_t exponent) {
  int shift = 0;
  (void)frexp(fmax(fabs(creal(x)), fabs(cimag(x))), &shift);
  return (wide_number){gla_times_power_of_two(x, -shift), exponent + shift};
}

static gla_status multiply_by_entries(gla_call *call, wide_number *product, gla_dense column) {
  gla_matrix copy;
  GLA_TRY(gla_new_dense(call, &copy, GLA_COMPLEX_DOUBLE, column.rows, 1));
  GLA_TRY(gla_copy(call, gla_dense_view(copy), column));
  GLA_TRY(gla_to_host(call, &copy));
  const double complex *entries = gla_values_view(copy).data;
  for (int64_t i = 0; i < column.rows; ++i) {
    const wide_number entry = widened(entries[i], product->exponent);
    *product = widened(product->x * entry.x, entry.exponent);
  }
  return GLA_OK;
}

static gla_status multiply_by_pivots(gla_call *call, wide_number *product, const gla_factors *f) {
  product->x = f->is_singular ? 0 : f->is_odd ? -1 : 1;
  for (const gla_step *step = f->steps; !f->is_singular && step < f->steps + f->count; ++step) {
    if (step->divides && !step->by.unit)
      GLA_TRY(multiply_by_entries(call, product, gla_dense_diagonal(gla_masked_view(step->by))));
  }
  return GLA_OK;
}

// Sorts the indices by exchanges, each of which changes the sign.
static gla_status multiply_by_sign(gla_call *call, wide_number *product, gla_matrix p) {
  GLA_TRY(gla_to_backend(call, &p));
  GLA_TRY(gla_download(call, &p)); // a copy of our own
  int64_t *order = gla_positions_view(p).data;
  for (int64_t i = 0; i < p.rows; ++i) {
    for (int64_t home = order[i]; home != i; home = order[i]) {
      order[i] = order[home];
      order[home] = home;
      product->x = -product->x;
    }
  }
  return GLA_OK;
}

gla_status gla_determinant(gla_call *call, gla_matrix *out, gla_matrix *rcond, gla_matrix a,
                           gla_shape declared) {
  GLA_TRY(gla_require_square(call, a));
  if (rcond && a.kind != GLA_KIND_DENSE)
    return GLA_FALL_BACK("the second output needs a full matrix; use full (A)");
  wide_number product = {1, 0};
  if (a.kind == GLA_KIND_PERMUTATION) {
    GLA_TRY(multiply_by_sign(call, &product, a));
  } else if (a.kind == GLA_KIND_DIAGONAL) {
    GLA_TRY(gla_require_finite(call, &a));
    GLA_TRY(multiply_by_entries(call, &product, gla_values_view(a)));
  } else {
    gla_factors f;
    GLA_TRY(gla_factorize_square(call, &f, rcond, a, declared));
    if (rcond && f.count == 1) // Octave 7 gives 0 for a triangle's estimate
      return GLA_FALL_BACK("the second output is asked of a triangle; use rcond (A)");
    GLA_TRY(multiply_by_pivots(call, &product, &f));
  }
  GLA_TRY(gla_new_on_host(call, out, GLA_COMPLEX_DOUBLE, 1, 1));
  *(double complex *)gla_values_view(*out).data =
      gla_times_power_of_two(product.x, product.exponent);
  return gla_convert(call, out, gla_common_type(a.type, a.type));
}
