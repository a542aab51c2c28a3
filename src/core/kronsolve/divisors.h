// SPDX-License-Identifier: GPL-3.0-or-later
// How to solve with a factor that all terms share.
#ifndef GLA_CORE_KRONSOLVE_DIVISORS_H
#define GLA_CORE_KRONSOLVE_DIVISORS_H

#include "core/kronsolve/arithmetic.h"

enum { GLA_MOST_DIVISORS = 4 };

typedef struct gla_divisors {
  // The inverse, or for a rectangular factor the pseudo-inverse. A large sparse factor has none.
  bool has_inverse;
  gla_matrix inverse;
  // Triangles and permutations whose product is a sparse factor. If none, the factor itself
  // divides.
  int count;
  gla_matrix steps[GLA_MOST_DIVISORS];
  double rcond; // 1 / (norm (A, 1) * norm (inverse, 1)), or for a sparse factor an estimate
} gla_divisors;

// Finds them, or takes those that are kept with the factor.
gla_status gla_find_divisors(gla_call *call, gla_divisors *out, gla_matrix a);
// x = a \ x or a.' \ x, by substitution.
gla_status gla_divide_by_steps(gla_call *call, gla_matrix *x, gla_matrix a, const gla_divisors *d,
                               bool transposed);

#endif
