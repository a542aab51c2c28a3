// SPDX-License-Identifier: GPL-3.0-or-later
// Two square factors, made diagonal or triangular by one change of bases.
#ifndef GLA_CORE_KRONSOLVE_PAIR_FORM_H
#define GLA_CORE_KRONSOLVE_PAIR_FORM_H

#include "core/kronsolve/arithmetic.h"

// left * pair[i] * right = scales[i] * R, where R is triangles[i], or if that has no storage the
// diagonal matrix of column i of `values`. The scales are powers of two, and may be negative.
typedef struct gla_pair_form {
  gla_matrix left, right; // may be identities
  gla_matrix values;      // the diagonals, for triangles too
  gla_matrix triangles[2];
  double scales[2];
  double growth;    // of rounding errors in the change of bases: 1 if that is unitary
  double asymmetry; // in units of eps, of factors that were taken as Hermitian
  // Of a real pair's eigenvalues. If not 0, those above the real axis come first, and those below
  // last.
  int64_t conjugate_pairs;
  bool is_graded;       // so errors that are small in norm may still swamp part of a solution
  double drift;         // the values' mean relative error, as measured for a non-Hermitian pair
  double log_modulus;   // of 1 / det (left * right)
  double complex phase; // of the same
} gla_pair_form;

enum { GLA_FORM_MATRICES = 5 };

static inline void gla_list_form(gla_matrix list[GLA_FORM_MATRICES], const gla_pair_form *form) {
  list[0] = form->left;
  list[1] = form->right;
  list[2] = form->values;
  list[3] = form->triangles[0];
  list[4] = form->triangles[1];
}

typedef struct gla_pair {
  gla_matrix factors[2]; // in the order of gla_comes_first
  gla_pair_form form;
} gla_pair;

// Makes the forms of up to GLA_MOST_MODES pairs, which are finite and not both diagonal (reduce.c).
gla_status gla_reduce_pairs(gla_call *call, gla_pair *pairs, int count, bool triangular);

#endif
