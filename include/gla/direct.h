// SPDX-License-Identifier: GPL-3.0-or-later
// Direct solves with square sparse matrices, which are real or complex doubles with 32-bit indices.
//
// The unknowns are eliminated in a tree of dense fronts. A front's rows are its pivots, and then
// the later unknowns that those touch. What elimination leaves on the latter is the front's update,
// which is added to its parent. Each part is cut into strips of GLA_STRIP rows.
#ifndef GLA_DIRECT_H
#define GLA_DIRECT_H

#include "gla/backend.h"

enum {
  GLA_STRIP = 32,
  GLA_WIDEST_BAND = 8, // the most diagonals of a gla_band_factors, beside the main one
};

typedef struct gla_front {
  int64_t update;      // where that begins in the work space: a lower triangle, packed by columns
  int64_t first_other; // in the tree's `others`
  int64_t first_entry; // the number of entries of L in all earlier fronts
  int32_t first_pivot, pivots, others;
  int32_t first_strip;
} gla_front;

// Its part of L is column-major, and ends with its last row's column or with the pivots.
typedef struct gla_strip {
  int64_t first_value;
  int32_t front;
  int32_t first_contribution; // they end at the next strip's
} gla_strip;

// The rows of a child's update, from `first` on, go to the rows of a strip whose bits are set.
typedef struct gla_contribution {
  int32_t child, first;
  uint32_t rows;
} gla_contribution;

// The columns of a strip that match the rows of its front's `column`th strip.
typedef struct gla_tile {
  int32_t strip, column;
} gla_tile;

// Unknowns are numbered by their places in the order of elimination. Children come before parents.
typedef struct gla_tree {
  int64_t order, strip_count, other_count;
  int64_t value_count, update_count; // for one triangle
  const int32_t *unknowns, *places;  // the matrix's number for each place, and the inverse
  const int32_t *fronts_of;          // the front in which each place is a pivot
  const int32_t *others;             // each front's rows below its pivots, ascending
  const gla_front *fronts;
  const gla_strip *strips;               // and one more, to end the last
  const gla_contribution *contributions; // of each strip, by ascending child
  const gla_tile *tiles;                 // level by level, and each after all that it needs
} gla_tree;

// A = L * L', or with `pivot_rows` A = L * U after scaling the rows. Rows are exchanged only within
// a strip, and in its own tile of L, so a solve exchanges them when it reaches that tile.
typedef struct gla_fronts {
  gla_tree tree;
  gla_type type;
  void *values;        // L, and then U.' in the same layout
  uint8_t *pivot_rows; // for each place, the row of its strip that was the pivot's
  const double *row_scales;
} gla_fronts;

// Where a factorisation reports its pivots, by the matrix's columns, with signs that make their
// product the determinant of the scaled matrix. A pivot that is not positive in L * L', or at most
// tolerance * sizes[column] in L * U, is reported as 0, and L * U goes on with a larger one.
typedef struct gla_pivots {
  void *values;
  const double *sizes;
  double tolerance;
} gla_pivots;

// Cyclic reduction with partial pivoting. With the columns shifted by `below`, the matrix is block
// bidiagonal in blocks of `width`. Node e eliminates the eth block of unknowns from all the 2 *
// width rows that hold it, which leaves `width` rows for a node higher up.
typedef struct gla_band_factors {
  int64_t order, blocks;
  int below, width; // a power of two from 2, and no less than the diagonals beside the main one
  gla_type type;
  void *nodes;         // each 2 * width x 3 * width
  uint8_t *pivot_rows; // 2 * width for each node
  const double *row_scales;
} gla_band_factors;

typedef struct gla_structure {
  int64_t below, above;       // the bandwidths
  int64_t diagonal, positive; // the entries on the diagonal, and those that are real and positive
  int64_t unmatched;          // the entries (i, j) with none at (j, i)
  int64_t unequal;            // those that are not the conjugate of (j, i)
} gla_structure;

// Backward errors of one solution, as the largest over its rows.
typedef struct gla_residual_sizes {
  double componentwise; // |r(i)| / (|A| * |x| + |b|)(i)
  double scaled;        // |r(i)| / norm (A(i,:), 1)
  double solution;      // |x(i)|
} gla_residual_sizes;

// Dense operands are plain, and of the type of the matrix or its factors.
typedef struct gla_direct_ops {
  gla_status (*inspect)(gla_structure *structure, const gla_csr *a);
  // For matrices with the same numbers of rows and entries.
  gla_status (*compare_patterns)(bool *equal, const gla_csr *a, const gla_csr *b);
  // Powers of two that bring the rows' 1-norms near 1, and then the columns' largest moduli.
  gla_status (*scale_rows)(double *row_scales, double *column_sizes, const gla_csr *a);
  // r = b - a * x. `sizes`, in the back end's memory, has an entry for each column.
  gla_status (*residual)(const gla_dense *r, gla_residual_sizes *sizes, const gla_csr *a,
                         const gla_dense *x, const gla_dense *b);

  // Factors all of `a`, or for L * L' the Hermitian matrix of that triangle. The tiles of level k
  // begin at levels[k], in the host's memory. `updates` is work space for each triangle.
  gla_status (*factor_fronts)(const gla_fronts *f, const gla_pivots *pivots, const gla_csr *a,
                              gla_shape part, const int64_t *levels, int64_t level_count,
                              void *updates);
  // x = L \ b or U \ b, where x may be b. Place k is their row tree.unknowns[k], or k if that is
  // null.
  gla_status (*sweep)(const gla_dense *x, const gla_fronts *f, gla_shape triangle,
                      const gla_dense *b);
  // L.' by places, with the zeros that the fronts hold, and either index type.
  gla_status (*write_factor)(const gla_csr *out, const gla_fronts *f);

  // `pivots` receives those of the columns, with 0 for one that is not finite.
  gla_status (*factor_band)(const gla_band_factors *f, void *pivots, const gla_csr *a);
  gla_status (*solve_band)(const gla_dense *x, const gla_band_factors *f, const gla_dense *b);
} gla_direct_ops;

GLA_EVERYWHERE int gla_strips_for(int rows) {
  return (rows + GLA_STRIP - 1) / GLA_STRIP;
}

GLA_EVERYWHERE int gla_front_strips(gla_front front) {
  return gla_strips_for(front.pivots) + gla_strips_for(front.others);
}

// The first row of a front's ith strip.
GLA_EVERYWHERE int gla_strip_top(gla_front front, int i) {
  const int beyond_pivots = i - gla_strips_for(front.pivots);
  return beyond_pivots < 0 ? i * GLA_STRIP : front.pivots + beyond_pivots * GLA_STRIP;
}

GLA_EVERYWHERE int gla_strip_height(gla_front front, int i) {
  const int top = gla_strip_top(front, i);
  const int rest = front.pivots + (top < front.pivots ? 0 : front.others) - top;
  return rest < GLA_STRIP ? rest : GLA_STRIP;
}

GLA_EVERYWHERE int gla_strip_of_row(gla_front front, int row) {
  return row < front.pivots ? row / GLA_STRIP
                            : gla_strips_for(front.pivots) + (row - front.pivots) / GLA_STRIP;
}

#endif
