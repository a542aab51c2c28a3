// SPDX-License-Identifier: GPL-3.0-or-later
// Products, solves and Cholesky factors of dense matrices, which may be triangular.
#ifndef GLA_CORE_DENSE_DENSE_H
#define GLA_CORE_DENSE_DENSE_H

#include "core/value/value.h"

// Parts of matrices (part.c)

// The part of an operand that counts. With GLA_FULL, all of it does.
typedef struct gla_part {
  gla_shape shape;
  bool unit;
  bool automatic; // look for zeros if none are known
} gla_part;

static const gla_part gla_whole = {GLA_FULL, false, false};
static const gla_part gla_any_triangle = {GLA_FULL, false, true};

// A matrix that reads as zero outside its shape, whatever is stored there. It is never a result.
typedef struct gla_masked {
  gla_matrix matrix;
  bool unit;
} gla_masked;

// The part of a dense matrix, in the call's back end and the given type.
gla_status gla_mask(gla_call *call, gla_masked *out, gla_matrix a, gla_part part, gla_type type);
gla_dense gla_masked_view(gla_masked a);
gla_masked gla_masked_adjoint(gla_masked a);
// A copy of the given type in which the zeros and ones of the mask are stored.
gla_status gla_write_out(gla_call *call, gla_matrix *out, gla_masked a, gla_type type);
// tril (a, k) or triu (a, k), as a dense matrix.
gla_status gla_dense_triangle(gla_call *call, gla_matrix *out, gla_matrix a, gla_shape side,
                              int64_t k);

// The probe of gla/condition.h, as a column in the call's back end (probe.c)

gla_status gla_new_probe(gla_call *call, gla_matrix *probe, gla_type type, int64_t rows);

// Products (product.c)

// The product of the parts of two dense matrices that conform.
gla_status gla_dense_product(gla_call *call, gla_matrix *out, gla_matrix a, gla_part a_part,
                             gla_matrix b, gla_part b_part);

// Substitution (substitute.c)

// X = T \ X, by recursion over a table's leaf and product.
gla_status gla_solve_in_place(const gla_dense_ops *ops, gla_dense t, gla_dense x);
// The size of the first half in such a recursion, for an order above GLA_TILE_ORDER.
int64_t gla_first_half(int64_t order);
// x = t \ b or, if `right`, b / t, in the type of t, for a b that is not empty.
gla_status gla_dense_substitute(gla_call *call, gla_matrix *x, gla_masked t, gla_matrix b,
                                bool right);

// Cholesky factors (cholesky.c)

// Overwrites the lower triangle of A with its factor, by recursion over a table's leaves and
// product. `offset` and `failure` are those of cholesky_leaf.
gla_status gla_cholesky_in_place(const gla_dense_ops *ops, gla_dense a, int64_t offset,
                                 int64_t *failure);
// The factor of the Hermitian matrix whose `side` is that of a, which is not sparse. If pivot p,
// from 1, is not positive, *failed_pivot is p and the factor has order p - 1; otherwise it is 0.
gla_status gla_cholesky(gla_call *call, gla_matrix *factor, int64_t *failed_pivot, gla_matrix a,
                        gla_shape side);

#endif
