// SPDX-License-Identifier: GPL-3.0-or-later
// What the files behind gla_cpu_kronop share.
#ifndef GLA_CPU_KRONOP_H
#define GLA_CPU_KRONOP_H

#include <complex.h>

#include "gla/kronop.h"

// A real factor stays real, so that an Inf in it makes no NaN.
static inline double complex gla_cpu_times(double complex a, double complex b) {
  return cimag(a) == 0 && cimag(b) == 0 ? creal(a) * creal(b) : a * b;
}

// y = scale * x, or y += scale * x.
void gla_cpu_update(void *y, bool accumulate, double complex scale, const void *x, int64_t count,
                    gla_type type);

gla_status gla_cpu_kronop_pass(const gla_pass *pass);

#endif
