// SPDX-License-Identifier: GPL-3.0-or-later
// Permuting rows and columns.
#ifndef GLA_CORE_REORDER_REORDER_H
#define GLA_CORE_REORDER_REORDER_H

#include "core/value/value.h"

// Permutation vectors (permutation.c)

// The row v with p = eye (order)(v, :).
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
