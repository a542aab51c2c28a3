// SPDX-License-Identifier: GPL-3.0-or-later
// Permuting rows and columns.
#ifndef GLA_CORE_REORDER_REORDER_H
#define GLA_CORE_REORDER_REORDER_H

#include "core/value/value.h"

// Permutation vectors (permutation.c)

// out = eye (order)(vector, :), once `vector` is seen to hold each of 1, ..., order. Errors call
// it `name`. That may be null for a real vector of the right length, to decline instead of failing.
gla_status gla_parse_permutation(gla_call *call, gla_matrix *out, gla_matrix vector, int64_t order,
                                 const char *name);
// The vector of a permutation matrix, as gla_parse_permutation takes it.
gla_status gla_format_permutation(gla_call *call, gla_matrix *row, gla_matrix p);
// out = a(p, q) for permutation vectors, or with `inverse` the matrix for which out(p, q) is a.
// Null stands for ":". Both may point to one vector.
gla_status gla_reorder_by_vectors(gla_call *call, gla_matrix *out, gla_matrix a,
                                  const gla_matrix *p, const gla_matrix *q, bool inverse);
// out = a(p, q) for subscripts, or GLA_UNSUPPORTED if they are not permutations.
gla_status gla_reorder_if_permutations(gla_call *call, gla_matrix *out, gla_matrix a,
                                       const gla_matrix *p, const gla_matrix *q);
// The r with r(p) = 1:numel (p), in p's orientation.
gla_status gla_invert_vector(gla_call *call, gla_matrix *r, gla_matrix p);

// Reordering (reorder.c)

// out = p * a * q' for permutation matrices of the right orders; null is the identity. This is
// indexing: the type is kept, and the kind is the one that Octave gives to a(p, q).
gla_status gla_reorder(gla_call *call, gla_matrix *out, gla_matrix a, const gla_matrix *p,
                       const gla_matrix *q);
// out = a * b, where at least one is a permutation matrix and the inner sizes agree.
gla_status gla_permutation_product(gla_call *call, gla_matrix *out, gla_matrix a, gla_matrix b);

#endif
