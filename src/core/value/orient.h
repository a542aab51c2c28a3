// SPDX-License-Identifier: GPL-3.0-or-later
// Other stored forms of the same sparse or permutation matrix, in the call's back end.
#ifndef GLA_CORE_VALUE_ORIENT_H
#define GLA_CORE_VALUE_ORIENT_H

#include "core/value/matrix.h"

// Gives a sparse or permutation matrix that stored orientation. The other one is built once.
gla_status gla_orient(gla_call *call, gla_matrix *a, bool transposed);
// Removes the stored zeros of a sparse matrix, if it has any. The original storage is unchanged.
gla_status gla_drop_zeros(gla_call *call, gla_matrix *a);
// With no entries, compressed by rows.
gla_status gla_new_sparse_zeros(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                                int64_t cols);

#endif
