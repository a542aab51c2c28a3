// SPDX-License-Identifier: GPL-3.0-or-later
// Arithmetic on CSR matrices. Operands may differ in index type, and may have no entries unless an
// entry says otherwise. A result may hold zeros where its comment says so: the core drops them.
#ifndef GLA_SPARSE_H
#define GLA_SPARSE_H

#include "gla/backend.h"
#include "gla/dense.h"
#include "gla/reorder.h"

// Makes room for a result once its entries have been counted.
typedef struct gla_csr_maker {
  gla_status (*make)(struct gla_csr_maker *self, gla_csr *out, int64_t nnz);
} gla_csr_maker;

// The entries whose column minus row is from `lowest` to `highest`.
typedef struct gla_band {
  int64_t lowest, highest;
} gla_band;

// What becomes of two values at one position.
typedef enum gla_merging {
  GLA_MERGE_PLUS, // of logical values, their "or"
  GLA_MERGE_MINUS,
  GLA_MERGE_TIMES,
  GLA_MERGE_LAST,
} gla_merging;

// Position k, from 0, is numbers[k] - 1, or first + k * step where there are no numbers.
typedef struct gla_list {
  double *numbers;
  int64_t first, step, count;
} gla_list;

typedef struct gla_list_survey {
  bool valid;     // all are whole numbers from 1 to 2^53; otherwise the rest says nothing
  bool ascending; // strictly
  int64_t extent; // the largest number
} gla_list_survey;

// The places (rows[k], cols[k]) of a matrix, for each k below rows.count. If `height` is not 0,
// `rows` alone counts down columns of that height.
typedef struct gla_places {
  gla_list rows, cols;
  int64_t height;
  bool transposed; // the CSR arrays are those of the matrix's transpose
} gla_places;

// A matrix, and the ascending rows and columns that it takes up in a larger one.
typedef struct gla_block {
  gla_csr entries;
  gla_list rows, cols;
} gla_block;

// Complex values go by modulus, and then, if asked, by angle.
typedef struct gla_ranking {
  bool largest, by_angle;
} gla_ranking;

typedef enum gla_factoring { GLA_INCOMPLETE_CHOLESKY, GLA_INCOMPLETE_LU } gla_factoring;

// Where a back end keeps what it has worked out about a matrix, for as long as that is unchanged.
typedef struct gla_plan {
  void *data;
  void (*destroy)(void *data);
  int64_t (*count_bytes)(const void *data); // of device memory; any use of the plan may change it
} gla_plan;

typedef struct gla_sparse_ops {
  // The GLA_NONZERO_ABOVE and GLA_NONZERO_BELOW bits of the pattern.
  gla_status (*locate)(const gla_csr *a, unsigned *findings);
  // column(i) = a(row + i, col + i), unconjugated.
  gla_status (*diagonal)(const gla_dense *column, const gla_csr *a, int64_t row, int64_t col);
  // The values of `a`, unconjugated, with zeros for those outside the band.
  gla_status (*mask)(void *values, const gla_csr *a, gla_band band);
  // The nonzero entries of a dense matrix of a sparse type, as stored. With `diagonals`, which
  // ascend, entry (i, j) goes to column i + diagonals[j].
  gla_status (*compress)(gla_csr_maker *out, const gla_dense *a, const int64_t *diagonals);
  // Gives each row one entry: a real 1 in the column that the indices of `columns` name, or, if
  // that is null, a place on the diagonal whose value is left alone.
  gla_status (*one_per_row)(const gla_csr *out, const gla_csr *columns);
  // All entries of `a` and `b`, of one floating type, in order. Where both have a position the
  // first of the two holds the result and the second a zero. A product is zero anywhere else.
  gla_status (*merge)(const gla_csr *out, gla_merging merging, const gla_csr *a, const gla_csr *b);
  // Optional. values(k) = from(i, j) for entry k of `pattern` at (i, j), unconjugated.
  gla_status (*sample)(void *values, const gla_csr *pattern, const gla_dense *from);

  // Lists and subscripts: optional, like the array family. Values are moved unconjugated.

  gla_status (*survey_list)(gla_list_survey *survey, const gla_list *list);
  // Writes the distinct numbers of a list in ascending order, and sets distinct->count. Counting
  // from 1, number k is the ranks[k]th of them, and the rth comes last at place lasts[r].
  gla_status (*sort_list)(gla_list *distinct, double *ranks, double *lasts, const gla_list *list,
                          int64_t extent);
  // A rows x cols matrix with values(k) at place k, which may hold zeros. The values of one place
  // are merged in their order, by GLA_MERGE_PLUS or GLA_MERGE_LAST.
  gla_status (*assemble)(gla_csr_maker *out, int64_t rows, int64_t cols, const gla_places *places,
                         const gla_dense *values, gla_merging merging);
  // The row and column of each entry, from 1. Without `rows`, cols[k] counts along the rows.
  gla_status (*list_entries)(double *rows, double *cols, const gla_csr *a);
  // values(k) = a at place k, or 0 if that lies outside.
  gla_status (*look_up)(void *values, const gla_csr *a, const gla_places *places);
  // out = a(rows, cols), where `cols` ascends.
  gla_status (*select)(gla_csr_maker *out, const gla_csr *a, const gla_list *rows,
                       const gla_list *cols);
  // The values of a block's matrix, with zeros for those in both its rows and its columns.
  gla_status (*erase)(void *values, const gla_block *block);
  // All entries of blocks of out's type. Of two that share a row, the left one comes first.
  gla_status (*paste)(const gla_csr *out, const gla_block *blocks, int count);
  // The first largest or smallest value of each row, missing ones included, and its column from 1.
  // NaN is passed over unless the row has nothing else.
  gla_status (*extremes)(void *values, double *columns, const gla_csr *a, gla_ranking ranking);

  // The rest take unconjugated operands of one floating type, dense ones in column-major order, and
  // for a product only sparse ones that have entries. Each may give GLA_UNSUPPORTED.

  // Optional. y = a * x
  gla_status (*multiply_dense)(const gla_dense *y, const gla_csr *a, const gla_dense *x,
                               gla_plan *plan);
  // Optional. out = a * b, which may hold zeros, for factors with 32-bit indices. GLA_UNSUPPORTED
  // says that it has too many terms.
  gla_status (*multiply_sparse)(gla_csr_maker *out, const gla_csr *a, const gla_csr *b);
  // x = t \ b, where t has no entries outside the lower or upper shape.
  gla_status (*substitute)(const gla_dense *x, const gla_csr *t, gla_shape shape,
                           const gla_dense *b, gla_plan *plan);
  // Optional. x = t.' \ b, for a back end that needs no transposed copy of t.
  gla_status (*substitute_transposed)(const gla_dense *x, const gla_csr *t, gla_shape shape,
                                      const gla_dense *b);
  // Optional. The rows of a lower triangle, such that those which can be worked on at once are
  // neighbours, and each comes after all that it depends on. `found` is false if the back end gives
  // no order.
  gla_status (*order_by_level)(const gla_positions *order, const gla_csr *lower, bool *found);
  // Given if order_by_level is. The factors of a square `a` on its own pattern, which may hold
  // zeros: L of a real lower triangle, or U and all of L but its unit diagonal. GLA_UNSUPPORTED for
  // a doubtful pivot.
  gla_status (*factor)(void *values, const gla_csr *a, gla_factoring factoring, bool is_ordered);
  // Optional. What gla_dense_ops would find in the diagonal of a square matrix, without a copy of
  // it.
  gla_status (*measure_diagonal)(const gla_csr *a, gla_diagonal_range *range);
} gla_sparse_ops;

#endif
