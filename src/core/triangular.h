// SPDX-License-Identifier: GPL-3.0-or-later
// Products, solves and Cholesky factors of triangular matrices.
#ifndef GLA_CORE_TRIANGULAR_H
#define GLA_CORE_TRIANGULAR_H

#include "core/matrix.h"

#ifdef __cplusplus
extern "C" {
#endif

// Option words (options.c)

// The part of an operand that counts. With GLA_FULL, all of it does.
typedef struct gla_part {
  gla_shape shape;
  bool unit;
  bool automatic; // look for zeros if none are known
} gla_part;

typedef struct gla_solve_options {
  gla_part part;
  bool right, transpose, conjugate;
} gla_solve_options;

// `role` names the argument in a message.
gla_status gla_parse_part(gla_part *part, const char *word, const char *role);
gla_status gla_parse_solve_options(gla_solve_options *options, const char *const *words, int count);

// Parts of matrices (part.c)

// A matrix whose shape, unlike a value's, may hide entries that are stored. It never leaves a call.
typedef struct gla_masked {
  gla_matrix matrix;
  bool unit;
} gla_masked;

// The part of a dense matrix, in the call's back end and the given type.
gla_status gla_mask(gla_call *call, gla_masked *out, gla_matrix a, gla_part part, gla_type type);
gla_dense gla_masked_view(gla_masked a);
gla_masked gla_masked_adjoint(gla_masked a);
// Makes a matrix of any kind its part, with the zeros and ones really there.
gla_status gla_take_part(gla_call *call, gla_matrix *a, gla_part part);
// tril (a, k) or triu (a, k), as a dense matrix.
gla_status gla_dense_triangle(gla_call *call, gla_matrix *out, gla_matrix a, gla_shape side,
                              int64_t k);

// Products (product.c)

// Fails if the sizes that must agree differ, or if a sparse operand meets a single one.
gla_status gla_check_operands(gla_matrix a, gla_matrix b, int64_t inner_a, int64_t inner_b);
// The product of the parts of two dense matrices that conform.
gla_status gla_dense_product(gla_call *call, gla_matrix *out, gla_matrix a, gla_part a_part,
                             gla_matrix b, gla_part b_part);

// Substitution (substitute.c)

// X = T \ X, by recursion over the back end's leaf and product.
gla_status gla_solve_in_place(gla_call *call, gla_dense t, gla_dense x);
// The size of the first half in such a recursion, for an order above GLA_TILE_ORDER.
int64_t gla_first_half(int64_t order);
// x = t \ b or, if `right`, b / t, as a dense matrix, for a dense or sparse lower or upper t.
gla_status gla_substitute(gla_call *call, gla_matrix *x, gla_masked t, gla_matrix b, bool right);
gla_status gla_measure_diagonal(gla_call *call, gla_diagonal_range *range, gla_masked t);

// An estimate of 1 / (norm (a, 1) * norm (inv (a), 1)), where a is the nonsingular t or, if given,
// the product t * t' (condition.c).
gla_status gla_estimate_rcond(gla_call *call, double *rcond, gla_masked t,
                              const gla_matrix *product);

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

// Cholesky factors (cholesky.c)

// The factor of the Hermitian matrix whose `side` is that of the square, dense a. If pivot p, from
// 1, is not positive, *failed_pivot is p and the factor has order p - 1; otherwise it is 0.
gla_status gla_cholesky(gla_call *call, gla_matrix *factor, int64_t *failed_pivot, gla_matrix a,
                        gla_shape side);

#ifdef __cplusplus
}
#endif
#endif
