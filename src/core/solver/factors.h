// SPDX-License-Identifier: GPL-3.0-or-later
// A matrix's inverse or pseudo-inverse, as the few cheap steps that a factorisation makes of it.
#ifndef GLA_CORE_SOLVER_FACTORS_H
#define GLA_CORE_SOLVER_FACTORS_H

#include "core/solver/parts.h"

// x = by \ x for a triangle, or else x = by * x.
typedef struct gla_step {
  gla_masked by;
  bool divides;
} gla_step;

enum { GLA_MOST_STEPS = 3 };

// The steps divide by T for a triangle, by L and L' for Cholesky, and by L and U after P for LU.
// Least squares take Q' and then R or the two factors of pinv (R); a wide matrix, their adjoints.
typedef struct gla_factors {
  gla_type type;
  int count;
  gla_step steps[GLA_MOST_STEPS];
  bool is_odd;      // the permutation
  bool is_singular; // a pivot of LU is 0, so any steps are those of least squares
  // The estimate for a square matrix, which is rough where it is far above eps. NaN if none is
  // made.
  double rcond;
} gla_factors;

static inline gla_step gla_dividing(gla_matrix t, gla_shape shape, bool unit) {
  t.shape = shape;
  return (gla_step){{t, unit}, true};
}

static inline gla_step gla_multiplying(gla_matrix a) {
  return (gla_step){{a, false}, false};
}

// Using them (factors.c)

// x = a \ b, in the type that goes with those of both.
gla_status gla_apply_factors(gla_call *call, gla_matrix *x, const gla_factors *f, gla_matrix b);
// Sets f->rcond from the triangles of f, which stand for `a`. See gla_estimate_rcond for `enough`.
gla_status gla_estimate_from_factors(gla_call *call, gla_factors *f, gla_masked a, double enough);

// Making them (factorize.c), for a dense matrix on the device, in single or double precision

// Cholesky or LU factors of a square matrix. Those that are kept with it serve again.
gla_status gla_factorize(gla_call *call, gla_factors *f, gla_matrix a, bool in_single,
                         bool with_estimate);
// Cholesky or LU factors, or those of least squares if `a` is singular or not square. They have an
// estimate if it could lead to a warning.
gla_status gla_factorize_for_solve(gla_call *call, gla_factors *f, gla_matrix a, bool in_single);

// The steps to the least-squares solution of least norm, for a finite matrix (least_squares.c).
gla_status gla_factorize_least_squares(gla_call *call, gla_factors *f, gla_matrix a);

// The factors of any kind of square matrix, of which a triangle is its own factor (inverse.c). The
// arguments are those of gla_invert.
gla_status gla_factorize_square(gla_call *call, gla_factors *f, gla_matrix *rcond, gla_matrix a,
                                gla_shape declared);
// gla_invert through those factors, on any back end.
gla_status gla_invert_by_factors(gla_call *call, gla_matrix *out, gla_matrix *rcond, gla_matrix a,
                                 gla_shape declared);

// Keeping them with the matrix, until it changes or the device runs short of memory (kept.c)

// *found says whether there are any in that precision. They last as long as the call.
gla_status gla_find_factors(gla_call *call, bool *found, gla_factors *f, gla_matrix a,
                            bool in_single);
gla_status gla_keep_factors(gla_call *call, const gla_factors *f, gla_matrix a);

#endif
