// SPDX-License-Identifier: GPL-3.0-or-later
// What a page's pivots say: its determinant, or whether it is singular.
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
static double complex determinant(const gla_dense *u, const int64_t *swaps) {
  double complex product = 1;
  int exponent = 0;
  for (int64_t k = 0; k < u->rows; ++k) {
    const double complex pivot = normalised(gla_get(u, k, k), &exponent);
    product = normalised(gla_is_complex(u->type) ? product * pivot : creal(product) * creal(pivot),
                         &exponent);
    if (swaps && swaps[k] != k + 1)
      product = -product;
  }
  return (exponent == 0 ? product : times_power(product, exponent)) + CMPLX(0, 0); // never -0
}

void gla_cpu_report_pivots(gla_pivot_report report, int64_t page, const gla_dense *u,
                           const int64_t *swaps) {
  if (!report.verdicts) {
    gla_store(report.determinants, u->type, page, determinant(u, swaps));
    return;
  }
  gla_diagonal_range range = {INFINITY, 0};
  for (int64_t k = 0; k < u->rows; ++k) {
    const double complex pivot = gla_get(u, k, k);
    const double size = fabs(creal(pivot)) + fabs(cimag(pivot));
    range.smallest = size < range.smallest ? size : range.smallest;
    range.largest = size > range.largest ? size : range.largest;
  }
  report.verdicts[page] = gla_verdict_on(range, u->rows, gla_is_single(u->type));
}
