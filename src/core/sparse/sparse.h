// SPDX-License-Identifier: GPL-3.0-or-later
// Operations on sparse matrices. Results have sorted indices and no stored zeros.
//
// GLA_UNSUPPORTED leaves to Octave what a back end lacks, what would treat Inf or NaN otherwise
// than Octave does, and the wording of the error for operands that do not fit together.
#ifndef GLA_CORE_SPARSE_SPARSE_H
#define GLA_CORE_SPARSE_SPARSE_H

#include "core/array/array.h"

// Declines unless the operations below that need array kernels can take these operands. Octave has
// no single sparse matrices, and on the CPU its own arithmetic is as fast as any.
static inline gla_status gla_require_sparse_arithmetic(const gla_call *call, gla_matrix a,
                                                       gla_matrix b) {
  if (gla_is_single(a.type) || gla_is_single(b.type))
    return GLA_FALL_BACK("one operand is sparse and another single; try double (A)");
  return gla_require_array_kernels(call);
}

// Structure (structure.c), on every back end

gla_status gla_sparse_band(gla_call *call, gla_matrix *out, gla_matrix a, gla_band band);
// The entries of `a` inside `part`, with ones on the diagonal if `unit`. The result has that shape.
gla_status gla_sparse_triangle(gla_call *call, gla_matrix *out, gla_matrix a, gla_shape part,
                               bool unit);
// a + b, a - b, a .* b, or b's entries over a's, for sparse matrices of one size.
gla_status gla_sparse_merge(gla_call *call, gla_matrix *out, gla_merging merging, gla_matrix a,
                            gla_matrix b);
// Gives two sparse matrices one stored orientation, by transposing the smaller.
gla_status gla_orient_alike(gla_call *call, gla_matrix *a, gla_matrix *b);

// Diagonals (diagonals.c)

// The main diagonal as a dense column, on every back end.
gla_status gla_sparse_diagonal(gla_call *call, gla_matrix *column, gla_matrix a);
// diag (a, k)
gla_status gla_sparse_diag(gla_call *call, gla_matrix *out, gla_matrix a, int64_t k);
// spdiags (columns, offsets, rows, cols)
gla_status gla_sparse_from_diagonals(gla_call *call, gla_matrix *out, gla_matrix columns,
                                     gla_matrix offsets, int64_t rows, int64_t cols);
// The offsets of the diagonals of `a` that have entries.
gla_status gla_occupied_diagonals(gla_call *call, gla_matrix *offsets, gla_matrix a);
// spdiags (a, offsets)
gla_status gla_diagonals_of(gla_call *call, gla_matrix *columns, gla_matrix a, gla_matrix offsets);
// spdiags (columns, offsets, a)
gla_status gla_replace_diagonals(gla_call *call, gla_matrix *out, gla_matrix columns,
                                 gla_matrix offsets, gla_matrix a);

// Subscripts (index.c and assign.c)

gla_status gla_sparse_index(gla_call *call, gla_matrix *out, gla_matrix a,
                            const gla_subscript *subscripts, int count);
// out = a, then out(subscripts) = x, which may grow it. `x` is of any kind.
gla_status gla_sparse_assign(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix x,
                             const gla_subscript *subscripts, int count);

// Lists of entries (triplets.c and places.c)

typedef struct gla_triplets {
  gla_array i, j;
  gla_matrix values;
  int64_t rows, cols;  // negative for as many as i and j need
  gla_merging merging; // GLA_MERGE_PLUS or GLA_MERGE_LAST
} gla_triplets;

gla_status gla_sparse_from_triplets(gla_call *call, gla_matrix *out, gla_triplets triplets);
// find, with the arguments of gla_find.
gla_status gla_sparse_find(gla_call *call, gla_array *outputs, int count, gla_matrix a,
                           int64_t most, bool last);
// rows * cols must equal the number of positions of `a`.
gla_status gla_sparse_reshape(gla_call *call, gla_matrix *out, gla_matrix a, int64_t rows,
                              int64_t cols);

// Joining (join.c)

typedef enum gla_layout { GLA_DOWNWARDS, GLA_SIDEWAYS, GLA_DIAGONALLY } gla_layout;

// A rows x cols matrix of parts of any kind, each of which follows the one before. Only along the
// diagonal do empty ones take up room.
gla_status gla_sparse_join(gla_call *call, gla_matrix *out, const gla_array *parts, int count,
                           gla_layout layout, int64_t rows, int64_t cols);
// repmat (a, down, across)
gla_status gla_sparse_repeat(gla_call *call, gla_matrix *out, gla_matrix a, int64_t down,
                             int64_t across);

// Incomplete factors with no fill (factor.c). Octave words the error for a bad pivot.

// Factors a + shift * diag (diag (a)) from its triangle `part`, which is also the factor's shape.
gla_status gla_incomplete_cholesky(gla_call *call, gla_matrix *out, gla_matrix a, gla_shape part,
                                   double shift);
// The outputs of ilu: L + U - I if there is just one, and otherwise L, U and P.
gla_status gla_incomplete_lu(gla_call *call, gla_matrix *outputs, int count, gla_matrix a);

// Products and solves (product.c)

// A linear map that takes only plain columns of its own type, and is wanted as it is or conjugated.
typedef struct gla_column_action {
  gla_status (*apply)(gla_call *call, gla_matrix *y, const void *context, gla_matrix x);
  const void *context;
  gla_type type;
  bool conjugate;
} gla_column_action;

// Applies it to any dense x that is not single.
gla_status gla_apply_to_columns(gla_call *call, gla_matrix *y, gla_column_action action,
                                gla_matrix x);
// a * b, where one is sparse and the other sparse or dense.
gla_status gla_sparse_product(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b);
// x = t \ b for a square sparse t whose shape is set and true, and a dense b, neither of them
// single. A missing diagonal entry gives Inf or NaN on the CPU, and GLA_UNSUPPORTED on a GPU.
gla_status gla_sparse_substitute(gla_call *call, gla_matrix *x, gla_matrix t, gla_matrix b);

// Element by element (map.c and scale.c). At least one operand is sparse.

gla_status gla_sparse_map1(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a);
gla_status gla_sparse_map2(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                           gla_matrix b);
// a * b, a \ b or a / b, where one factor, or the divisor, is a scalar or diagonal.
gla_status gla_sparse_scale(gla_call *call, gla_matrix *out, gla_scaling scaling, gla_matrix a,
                            gla_matrix b);

// Stored values (values.c)

// Ones of that type where `a`, of any kind, is not zero.
gla_status gla_sparse_ones(gla_call *call, gla_matrix *out, gla_matrix a, gla_type type);
// The values of a sparse or diagonal matrix in stored order, as a dense column that shares them.
gla_status gla_values_of(gla_call *call, gla_array *column, gla_matrix a);
// The pattern of `a` with the values of a column, less those that are zero.
gla_status gla_with_values(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix column);
// GLA_UNSUPPORTED if either holds Inf or NaN.
gla_status gla_require_both_finite(gla_call *call, gla_matrix *a, gla_matrix *b);

// Reductions (reduce.c). Dimensions count from 0, or are GLA_FIRST_LONG_DIM.

// `positions` is null, or receives those of a maximum or minimum.
gla_status gla_sparse_reduce(gla_call *call, gla_matrix *out, gla_array *positions,
                             gla_reduction reduction, gla_matrix a, int dim);
gla_status gla_sparse_trace(gla_call *call, gla_matrix *out, gla_matrix a);
gla_status gla_sparse_norm(gla_call *call, gla_matrix *out, gla_matrix a, gla_norm_kind kind);

#endif
