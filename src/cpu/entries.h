// SPDX-License-Identifier: GPL-3.0-or-later
// Single entries of a type known only at run time. Any of them fits a double complex exactly.
#ifndef GLA_CPU_ENTRIES_H
#define GLA_CPU_ENTRIES_H

#include <complex.h>

#include "gla/views.h"

// In a loop, a chain of ifs with the likeliest type first is faster than a switch's jump table.

static inline double complex gla_load(const void *data, gla_type type, int64_t at) {
  if (type == GLA_DOUBLE)
    return ((const double *)data)[at];
  if (type == GLA_COMPLEX_DOUBLE)
    return ((const double complex *)data)[at];
  if (gla_is_single(type))
    return type == GLA_SINGLE ? ((const float *)data)[at] : ((const float complex *)data)[at];
  return ((const bool *)data)[at];
}

static inline void gla_store(void *data, gla_type type, int64_t at, double complex x) {
  if (type == GLA_DOUBLE)
    ((double *)data)[at] = creal(x);
  else if (type == GLA_COMPLEX_DOUBLE)
    ((double complex *)data)[at] = x;
  else if (type == GLA_SINGLE)
    ((float *)data)[at] = (float)creal(x);
  else if (type == GLA_COMPLEX_SINGLE)
    ((float complex *)data)[at] = (float complex)x;
  else
    ((bool *)data)[at] = x != 0;
}

static inline double complex gla_conjugate_if(bool conjugate, double complex x) {
  return conjugate ? conj(x) : x;
}

// Reading and writing a dense entry ignore the view's shape and flags.

static inline double complex gla_get(const gla_dense *a, int64_t row, int64_t col) {
  return gla_load(a->data, a->type, row * a->row_stride + col * a->col_stride);
}

static inline void gla_set(const gla_dense *a, int64_t row, int64_t col, double complex x) {
  gla_store(a->data, a->type, row * a->row_stride + col * a->col_stride, x);
}

// Conjugated, if the view says so.
static inline double complex gla_csr_value(const gla_csr *a, int64_t entry) {
  return gla_conjugate_if(a->conjugate, gla_load(a->values, a->type, entry));
}

#endif
