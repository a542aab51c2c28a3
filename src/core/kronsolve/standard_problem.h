// SPDX-License-Identifier: GPL-3.0-or-later
// A pair of factors as one Hermitian eigenproblem. If both are Hermitian and one is definite,
// B = L * L', then the eigenvectors Q of C = L \ A / L' give V = L' \ Q, with V' * B * V = I and a
// diagonal V' * A * V.
#ifndef GLA_CORE_KRONSOLVE_STANDARD_PROBLEM_H
#define GLA_CORE_KRONSOLVE_STANDARD_PROBLEM_H

#include "core/dense/dense.h"
#include "core/kronsolve/pair_form.h"

typedef struct gla_pair_problem {
  gla_pair_form *form;
  const gla_backend *place; // where a decomposition of this order is faster
  gla_matrix pair[2];       // full, and divided by the form's scales, unless it is an identity
  int definite;             // B is sign * pair[definite]
  double sign;
  gla_matrix p; // a permutation of both, or without storage
  gla_masked l; // without storage if B is the identity
  gla_matrix c; // without storage if the pair has no such problem
  bool is_c_graded;
  gla_matrix values, vectors; // of C
} gla_pair_problem;

// Fills in the problem up to C, and the form's growth, asymmetry and grading. If `triangular`, it
// only examines the pair.
gla_status gla_find_standard_problem(gla_call *call, gla_pair_problem *r,
                                     const gla_matrix factors[2], bool triangular);
// Completes the form from C's eigenpairs, except for its left side.
gla_status gla_take_eigenvectors(gla_call *call, gla_pair_problem *r);

#endif
