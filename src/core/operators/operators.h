// SPDX-License-Identifier: GPL-3.0-or-later
// The operators.
#ifndef GLA_CORE_OPERATORS_OPERATORS_H
#define GLA_CORE_OPERATORS_OPERATORS_H

#include "core/dense/dense.h"
#include "core/sparse/sparse.h"

typedef struct gla_solve_options {
  gla_part part;
  bool right, transpose, conjugate;
} gla_solve_options;

// `role` names the argument in a message.
gla_status gla_parse_part(gla_part *part, const char *word, const char *role);
gla_status gla_parse_solve_options(gla_solve_options *options, const char *const *words, int count);

// Fails if the sizes that must agree differ, or if a sparse operand meets a single one.
gla_status gla_check_operands(gla_matrix a, gla_matrix b, int64_t inner_a, int64_t inner_b);
// Solves (solve.c)

typedef struct gla_system {
  gla_masked triangle; // with the options' transposition applied
  gla_matrix b;
  gla_type type; // of the solution
  bool right;
  // Set where the solution is a scaling or stays sparse, and the operator does better than
  // gla_solve. The divisor is then the triangle as a value.
  bool for_operator;
  gla_matrix divisor;
} gla_system;

// Checks the operands of gputrsm and sets the call's warning. `rcond` may be null.
gla_status gla_pose_system(gla_call *call, gla_system *system, double *rcond, gla_matrix a,
                           gla_matrix b, gla_solve_options options);
gla_status gla_solve(gla_call *call, gla_matrix *x, const gla_system *system);
// x = a \ b or, if `right`, b / a, for a dense or sparse a that conforms. GLA_UNSUPPORTED unless a
// is triangular, or dense and Hermitian positive definite, and in either case not singular.
gla_status gla_divide(gla_call *call, gla_matrix *x, gla_matrix a, gla_matrix b, bool right);

gla_status gla_entry(gla_call *call, gla_matrix *out, gla_matrix a, int64_t row, int64_t col);

#endif
