// SPDX-License-Identifier: GPL-3.0-or-later
// Dense matrices: copying and inspecting them, and the blocks from which the core builds products,
// solves and Cholesky factors.
#ifndef GLA_DENSE_H
#define GLA_DENSE_H

#include "gla/backend.h"
#include "gla/random.h"

// What one pass over a matrix finds, as bits. NaN counts as nonzero.
typedef enum gla_finding {
  GLA_NONZERO_ABOVE = 1,
  GLA_NONZERO_BELOW = 2,
  GLA_NOT_FINITE = 4,
  GLA_IMAGINARY = 8,
} gla_finding;

typedef enum gla_update {
  GLA_ASSIGN,   // C = A * B inside C's shape, and 0 outside it; C is a whole matrix
  GLA_SUBTRACT, // C -= A * B inside C's shape
} gla_update;

// Recursions split at multiples of this, so that their blocks begin on a tile.
enum { GLA_TILE_ORDER = 64 };

// The smallest and largest modulus on a diagonal, NaN left out.
typedef struct gla_diagonal_range {
  double smallest, largest;
} gla_diagonal_range;

typedef struct gla_dense_ops {
  // to = from, between any types and strides (0 repeats an entry). Writes all of `to`, whose own
  // shape and flags are ignored. Complex to real keeps the real part; to logical means != 0.
  gla_status (*copy)(const gla_dense *to, const gla_dense *from);
  // Writes the entries of `from` into `to`, of the same type, and leaves the rest alone. Null
  // offsets and values stand for a single 1 in each row.
  gla_status (*scatter)(const gla_dense *to, const gla_csr *from);
  // The gla_finding bits of a column-major matrix, whatever the shape.
  gla_status (*survey)(const gla_dense *a, unsigned *findings);

  // Fills a contiguous real column.
  gla_status (*random)(const gla_dense *column, const gla_draw *draw);

  // In each of the rest, all matrices have the same floating-point type, and one stride of 1.

  // Skips what the shapes of A and B leave out.
  gla_status (*multiply)(const gla_dense *c, const gla_dense *a, const gla_dense *b,
                         gla_update update);
  // Copies the lower triangle of a square matrix over the upper one, or if `hermitian` its
  // conjugate, and then makes the diagonal real.
  gla_status (*mirror)(const gla_dense *a, bool hermitian);
  // The largest triangle best left to solve_leaf, at least GLA_TILE_ORDER.
  int64_t (*leaf_order)(int64_t right_hand_sides);
  // X = T \ B by substitution, for a lower or upper T. B may be X, and is not conjugated.
  gla_status (*solve_leaf)(const gla_dense *t, const gla_dense *x, const gla_dense *b);
  gla_status (*measure_diagonal)(const gla_dense *column, gla_diagonal_range *range);
  // The largest column sum of the moduli of factor * A.
  gla_status (*norm1)(const gla_dense *a, double factor, double *norm);

  // Optional, together.

  // The largest matrix best left to cholesky_leaf, at least GLA_TILE_ORDER.
  int64_t (*cholesky_leaf_order)(void);
  // Overwrites the lower triangle of a Hermitian A with its Cholesky factor. If pivot j (from 1) is
  // the first that is not positive, and *failure in the back end's memory is still 0, it becomes
  // offset + j.
  gla_status (*cholesky_leaf)(const gla_dense *a, int64_t offset, int64_t *failure);
  gla_status (*is_hermitian)(const gla_dense *a, bool *hermitian);
} gla_dense_ops;

#endif
