// SPDX-License-Identifier: GPL-3.0-or-later
// Solves, inverses, determinants and eigenvalues of Kronecker operators, which are not empty.
//
// The terms are cut into the same modes. In each mode they then share one factor, which is divided
// by on its own, or choose between two. Each such pair is made diagonal or triangular by one change
// of bases, and with it the whole sum. Other operators have no structure for these operations.
#ifndef GLA_CORE_KRONSOLVE_KRONSOLVE_H
#define GLA_CORE_KRONSOLVE_KRONSOLVE_H

#include "core/kronop/kronop.h"

typedef struct gla_kronop {
  const gla_kron_term *terms;
  int count;
  gla_matrix holder; // its cache keeps the operator's method of solving
} gla_kronop;

// The 1-norm of a factor of any kind, which is kept with it. NaN if an entry is (arithmetic.c).
gla_status gla_factor_norm(gla_call *call, double *norm, gla_matrix a);

// Replaces a small dense factor on the device by a kept copy on the host. One download then serves
// all that is asked about it, where each answer from the device would cost a wait (arithmetic.c).
gla_status gla_prefer_host_copy(gla_call *call, gla_matrix *a);

// Terms with the same modes (align.c)

enum { GLA_MOST_MODES = 64 }; // more than a square operator can have, since none has order 1

typedef struct gla_aligned_term {
  double re, im;
  gla_matrix factors[GLA_MOST_MODES];
} gla_aligned_term;

typedef struct gla_aligned_terms {
  gla_aligned_term *terms;
  int count; // 0 if the operator has no such form
  int modes;
} gla_aligned_terms;

// What the terms may have in each mode. Those that differ in one factor are merged to reach it.
typedef enum gla_alignment {
  GLA_ONE_FACTOR,
  GLA_FACTOR_OR_IDENTITY,
  GLA_TWO_FACTORS, // square ones
} gla_alignment;

gla_status gla_align_terms(gla_call *call, gla_aligned_terms *out, gla_kronop k,
                           gla_alignment alignment);

// In the rest, *is_structured is false if the operator has no structure for the operation.

// x = k \ b or, if `right`, b / k, for sizes that conform. May set the call's warning (solve.c).
gla_status gla_kronop_divide(gla_call *call, bool *is_structured, gla_matrix *x, gla_kronop k,
                             gla_matrix b, bool right);

// The inverse of one product of square factors. Sets the call's warning, unless `rcond` is given
// (inverse.c).
gla_status gla_kronop_inverse(gla_call *call, bool *is_structured, gla_aligned_terms *inverse,
                              double *rcond, gla_kronop k);

// det (K) = exp (log_modulus) * phase * prod (values) * det (kron (shared{:})) (spectrum.c)
typedef struct gla_determinant_parts {
  double log_modulus, phase_re, phase_im;
  gla_matrix values;
  gla_aligned_terms shared;
  double drift; // the mean relative error that graded factors may have left in the values
  double norm;  // of K, on the scale of the values
} gla_determinant_parts;

gla_status gla_kronop_determinant(gla_call *call, bool *is_structured, gla_determinant_parts *out,
                                  gla_kronop k);

// A column of eigenvalues in Kronecker order, and unless `vectors` is null, one product with
// eigenvectors of norm 1 (spectrum.c).
gla_status gla_kronop_eigen(gla_call *call, bool *is_structured, gla_matrix *values,
                            gla_aligned_terms *vectors, gla_kronop k);

#endif
