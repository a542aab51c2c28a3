// SPDX-License-Identifier: GPL-3.0-or-later
// Arithmetic on sparse matrices. Results have sorted indices and no stored zeros.
//
// GLA_UNSUPPORTED leaves to Octave what a back end lacks, what would treat Inf or NaN otherwise
// than Octave does, and the wording of the error for operands that do not fit together.
#ifndef GLA_CORE_SPARSE_SPARSE_H
#define GLA_CORE_SPARSE_SPARSE_H

#include "core/array/array.h"

// GLA_UNSUPPORTED unless the operations below that need array kernels can take these operands.
// Octave has no single sparse matrices, and on the CPU its own arithmetic is as fast as any.
static inline gla_status gla_require_sparse_arithmetic(const gla_call *call, gla_matrix a,
                                                       gla_matrix b) {
  return call->backend->array && !gla_is_single(a.type) && !gla_is_single(b.type) ? GLA_OK
                                                                                  : GLA_UNSUPPORTED;
}

// Structure (structure.c), on every back end

gla_status gla_sparse_band(gla_call *call, gla_matrix *out, gla_matrix a, gla_band band);
// The entries of `a` inside `part`, with ones on the diagonal if `unit`. The result has that shape.
gla_status gla_sparse_triangle(gla_call *call, gla_matrix *out, gla_matrix a, gla_shape part,
                               bool unit);
// The main diagonal as a dense column.
gla_status gla_sparse_diagonal(gla_call *call, gla_matrix *column, gla_matrix a);
// diag (a, k)
gla_status gla_sparse_diag(gla_call *call, gla_matrix *out, gla_matrix a, int64_t k);
// a + b, a - b or a .* b for sparse matrices of one size.
gla_status gla_sparse_merge(gla_call *call, gla_matrix *out, gla_merging merging, gla_matrix a,
                            gla_matrix b);
// Gives two sparse matrices one stored orientation, by transposing the smaller.
gla_status gla_orient_alike(gla_call *call, gla_matrix *a, gla_matrix *b);

// spdiags (columns, offsets, rows, cols) (diagonals.c)

gla_status gla_sparse_from_diagonals(gla_call *call, gla_matrix *out, gla_matrix columns,
                                     gla_matrix offsets, int64_t rows, int64_t cols);

// Products and solves (product.c)

// a * b, where one is sparse and the other sparse or dense.
gla_status gla_sparse_product(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b);
// x = t \ b for a square sparse t whose shape is set and true, and a dense b, neither of them
// single. A missing diagonal entry gives Inf or NaN on the CPU, and GLA_UNSUPPORTED on a GPU.
gla_status gla_sparse_substitute(gla_call *call, gla_matrix *x, gla_matrix t, gla_matrix b);

// Element by element (map.c). At least one operand is sparse.

gla_status gla_sparse_map1(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a);
gla_status gla_sparse_map2(gla_call *call, gla_matrix *out, gla_function function, gla_matrix a,
                           gla_matrix b);
// a * b, a \ b or a / b, where one factor, or the divisor, is a scalar or diagonal.
gla_status gla_sparse_scale(gla_call *call, gla_matrix *out, gla_scaling scaling, gla_matrix a,
                            gla_matrix b);
// The values of a sparse or diagonal matrix in stored order, as a dense column that shares them.
gla_status gla_values_of(gla_call *call, gla_array *column, gla_matrix a);
// GLA_UNSUPPORTED if either holds Inf or NaN.
gla_status gla_require_both_finite(gla_call *call, gla_matrix *a, gla_matrix *b);

// Reductions (reduce.c). Dimensions count from 0, or are GLA_FIRST_LONG_DIM.

gla_status gla_sparse_sum(gla_call *call, gla_matrix *out, gla_matrix a, int dim);
gla_status gla_sparse_trace(gla_call *call, gla_matrix *out, gla_matrix a);
gla_status gla_sparse_norm(gla_call *call, gla_matrix *out, gla_matrix a, gla_norm_kind kind);

#endif
