// SPDX-License-Identifier: GPL-3.0-or-later
// The steps of the matrix exponential and of Sylvester's equation that are no products.
//
// In each entry all matrices have the same floating-point type.
#ifndef GLA_MATFUN_H
#define GLA_MATFUN_H

#include "gla/backend.h"

enum { GLA_MOST_TERMS = 4, GLA_SYLVESTER_LEAF_ORDER = 32 };

typedef struct gla_weights {
  double of_term[GLA_MOST_TERMS];
} gla_weights;

typedef struct gla_matfun_ops {
  // sum = terms * weights, for a column-major matrix with one term in each column.
  gla_status (*combine)(const gla_dense *sum, const gla_dense *terms, const gla_weights *weights);
  // Begins to square D - N, where D is a diagonal of zeros and ones, given as a column:
  //   (D - N)^2 = next_D - (partial - N * N).
  // A 1 stays in next_D while N's entry there is small. N and `partial` are column-major.
  gla_status (*begin_square)(const gla_dense *partial, void *next_d, const gla_dense *n,
                             const void *d);
  // Overwrites C with the X of A * X + X * B = C, for triangles of up to the leaf's order, or two
  // diagonals of any. As in LAPACK, `least` replaces each A(i, i) + B(j, j) that is smaller.
  gla_status (*sylvester_leaf)(const gla_dense *a, const gla_dense *b, const gla_dense *c,
                               double least);
} gla_matfun_ops;

#endif
