// SPDX-License-Identifier: GPL-3.0-or-later
// Permutations, and other ways of moving a matrix's entries without changing them.
#ifndef GLA_CORE_PERMUTE_H
#define GLA_CORE_PERMUTE_H

#include "core/matrix.h"
#include "gla/reorder.h"

#ifdef __cplusplus
extern "C" {
#endif

// Stored forms (orient.c). The first two move the matrix to the call's back end.

// Gives a sparse or permutation matrix that stored orientation. The other one is built once.
gla_status gla_orient(gla_call *call, gla_matrix *a, bool transposed);
// Removes the stored zeros of a sparse matrix, if it has any. The original storage is unchanged.
gla_status gla_drop_zeros(gla_call *call, gla_matrix *a);
// With no entries, compressed by rows.
gla_status gla_new_sparse_zeros(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                                int64_t cols);
// The stored indices of a permutation matrix.
gla_positions gla_positions_view(gla_matrix p);

// Permutation vectors (permutation.c)

// out = eye (order)(vector, :), once `vector` is seen to hold each of 1, ..., order. Messages call
// it `name`.
gla_status gla_parse_permutation(gla_call *call, gla_matrix *out, gla_matrix vector, int64_t order,
                                 const char *name);
// The r with r(p) = 1:numel (p), in p's orientation.
gla_status gla_invert_vector(gla_call *call, gla_matrix *r, gla_matrix p);

// Reordering (permute.c)

// out = p * a * q' for permutation matrices of the right orders; null is the identity. This is
// indexing: the type is kept, and the kind is the one that Octave gives to a(p, q).
gla_status gla_permute(gla_call *call, gla_matrix *out, gla_matrix a, const gla_matrix *p,
                       const gla_matrix *q);
// out = a * b, where at least one is a permutation matrix and the inner sizes agree.
gla_status gla_permutation_product(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b);

// out = a(row, col), counted from 0 and in range, for any kind but dense (entry.c).
gla_status gla_entry(gla_call *call, gla_matrix *out, gla_matrix a, int64_t row, int64_t col);

#ifdef __cplusplus
}
#endif
#endif
