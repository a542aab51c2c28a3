// SPDX-License-Identifier: GPL-3.0-or-later
// Octave's BLAS on views of any of the four types, by rows or by columns.
#ifndef GLA_CPU_BLAS_H
#define GLA_CPU_BLAS_H

#include "gla/backend.h"

#ifdef GLA_BLAS_INT64
typedef int64_t gla_blas_int;
#else
typedef int32_t gla_blas_int;
#endif

// The BLAS conjugates only what it also transposes.
static inline bool gla_blas_can_read(gla_dense a) {
  return !a.conjugate || a.row_stride != 1;
}

// Fails if a size or stride passes the BLAS's integers.
gla_status gla_blas_check_size(const gla_dense *a);

// C = beta * C + alpha * A * B, whatever the shapes. C's columns are contiguous.
void gla_blas_gemm(gla_dense c, double beta, double alpha, gla_dense a, gla_dense b);

// X = T \ X. gla_blas_can_read must hold for T if X's columns are contiguous, and otherwise for
// T's transpose.
void gla_blas_trsm(gla_dense t, gla_dense x);

#endif
