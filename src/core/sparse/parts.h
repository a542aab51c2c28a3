// SPDX-License-Identifier: GPL-3.0-or-later
// What the sparse operations are assembled from: values, subscripts, places and blocks.
#ifndef GLA_CORE_SPARSE_PARTS_H
#define GLA_CORE_SPARSE_PARTS_H

#include "core/array/subscripts.h"
#include "core/sparse/sparse.h"

// Stored values (values.c)

typedef enum gla_side { GLA_ON_THE_LEFT, GLA_ON_THE_RIGHT } gla_side;

// function (a, b) at every position, as a full matrix or, for gla_map_everywhere, a sparse one.
gla_status gla_map_as_full(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                           gla_matrix b);
gla_status gla_map_everywhere(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                              gla_matrix b);
// function (a, other) at the stored entries of `a` alone, as Octave does it. `other` is a scalar, a
// square diagonal factor on that side, or a full matrix that broadcasts to the same size.
gla_status gla_map_stored(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                          gla_matrix other, gla_side where);
// Declines if a 1x1 sparse factor meets Inf or NaN, for which Octave has rules of its own.
gla_status gla_check_sparse_scalar(gla_call *call, gla_matrix *a, gla_matrix *b);

// Subscripts (subscripts.c)

// As from [distinct, lasts, ranks] = unique (list, "last"): list is distinct(ranks), and distinct
// is list(lasts).
typedef struct gla_sorted {
  gla_indices distinct, ranks, lasts;
} gla_sorted;

// gla_resolve_subscripts, for one or two subscripts of a rows x cols sparse matrix.
gla_status gla_sparse_subscripts(gla_call *call, gla_indices *at, int64_t rows, int64_t cols,
                                 const gla_subscript *subscripts, int count);
gla_status gla_sort_indices(gla_call *call, gla_sorted *out, gla_indices indices);
gla_status gla_sort_both(gla_call *call, gla_sorted *i, gla_sorted *j, gla_indices rows,
                         gla_indices cols);

// Places (places.c)

// Whether to store a new matrix as CSC: as `wanted`, unless the offsets would far outnumber the
// entries and the offsets of the other orientation.
bool gla_by_columns(bool wanted, int64_t rows, int64_t cols, int64_t nnz);
// A matrix with the dense `values`, or one repeated, at the places. It keeps its zeros, and is
// stored as places.transposed says.
gla_status gla_assemble(gla_call *call, gla_matrix *out, int64_t rows, int64_t cols,
                        gla_places places, gla_matrix values, gla_merging merging);
// The places of the entries of `a` in stored order. `rows` and `cols` receive them as columns.
gla_status gla_list_entries(gla_call *call, gla_matrix *rows, gla_matrix *cols, gla_matrix a);
// The values of `a` at the places, as a dense column. A place outside the matrix gives 0.
gla_status gla_look_up(gla_call *call, gla_matrix *column, gla_matrix a, gla_places places);

// Blocks (index.c and join.c)

// a(rows, cols), for subscripts that lie within it.
gla_status gla_sparse_block(gla_call *call, gla_matrix *out, gla_matrix a, gla_indices rows,
                            gla_indices cols);

// A sparse matrix, and the ascending rows and columns that it is to take up.
typedef struct gla_piece {
  gla_matrix matrix;
  gla_list rows, cols;
} gla_piece;

// A matrix of pieces that do not overlap, given from left to right and top to bottom.
gla_status gla_paste(gla_call *call, gla_matrix *out, const gla_piece *pieces, int count,
                     int64_t rows, int64_t cols, bool by_columns);

#endif
