// SPDX-License-Identifier: GPL-3.0-or-later
// A page's determinant, from its pivots.
#include <math.h>

#include "cpu/entries.h"
#include "cpu/pages/pages.h"

static double complex times_power(double complex x, int power) {
  return CMPLX(ldexp(creal(x), power), ldexp(cimag(x), power));
}

static double complex normalised(double complex x, int *exponent) {
  const double size = fmax(fabs(creal(x)), fabs(cimag(x)));
  if (!isfinite(size) || (0x1p-400 < size && size < 0x1p400))
    return x;
  int power = 0;
  (void)frexp(size, &power);
  *exponent += power;
  return times_power(x, -power);
}

// The exponent is summed apart, so that only a result that is out of range overflows.
void gla_cpu_store_determinant(void *determinants, int64_t page, const gla_dense *u,
                               const int64_t *swaps) {
  double complex product = 1;
  int exponent = 0;
  for (int64_t k = 0; k < u->rows; ++k) {
    const double complex pivot = normalised(gla_get(u, k, k), &exponent);
    product = normalised(gla_is_complex(u->type) ? product * pivot : creal(product) * creal(pivot),
                         &exponent);
    if (swaps && swaps[k] != k + 1)
      product = -product;
  }
  product = exponent == 0 ? product : times_power(product, exponent);
  gla_store(determinants, u->type, page, product + CMPLX(0, 0)); // never -0
}
