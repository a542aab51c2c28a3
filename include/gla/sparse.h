// SPDX-License-Identifier: GPL-3.0-or-later
// Arithmetic on CSR matrices. Operands may differ in index type, and may have no entries unless an
// entry says otherwise. A result may hold zeros where its comment says so: the core drops them.
#ifndef GLA_SPARSE_H
#define GLA_SPARSE_H

#include "gla/backend.h"

// Makes room for a result once its entries have been counted.
typedef struct gla_csr_maker {
  gla_status (*make)(struct gla_csr_maker *self, gla_csr *out, int64_t nnz);
} gla_csr_maker;

// The entries whose column minus row is from `lowest` to `highest`.
typedef struct gla_band {
  int64_t lowest, highest;
} gla_band;

typedef enum gla_merging { GLA_MERGE_PLUS, GLA_MERGE_MINUS, GLA_MERGE_TIMES } gla_merging;

// Where a back end keeps what it has worked out about a matrix, for as long as that is unchanged.
typedef struct gla_plan {
  void *data;
  void (*destroy)(void *data);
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

  // The rest take unconjugated operands of one floating type, dense ones in column-major order, and
  // for a product only sparse ones that have entries. They may give GLA_UNSUPPORTED.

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
} gla_sparse_ops;

#endif
