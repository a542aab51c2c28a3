// SPDX-License-Identifier: GPL-3.0-or-later
// Arithmetic on sparse matrices. Results have sorted indices and no stored zeros.
#ifndef GLA_CORE_SPARSE_H
#define GLA_CORE_SPARSE_H

#include "core/matrix.h"

#ifdef __cplusplus
extern "C" {
#endif

// Structure (sparse_structure.c), on every back end

// sparse (a), from any kind. Single values become double.
gla_status gla_make_sparse(gla_call *call, gla_matrix *a);
// Sets a->shape of a sparse matrix to all that is true of it.
gla_status gla_sparse_find_shape(gla_call *call, gla_matrix *a);
// The entries of `a` inside `part`, with ones on the diagonal if `unit`. The result has that shape.
gla_status gla_sparse_triangle(gla_call *call, gla_matrix *out, gla_matrix a, gla_shape part,
                               bool unit);
// The main diagonal as a dense column.
gla_status gla_sparse_diagonal(gla_call *call, gla_matrix *column, gla_matrix a);

// Solves (sparse_solve.c)

// x = t \ b for a square sparse t whose shape is set and true, and a dense b of the same type.
// A missing diagonal entry gives Inf or NaN. GLA_UNSUPPORTED where there is no sparse library.
gla_status gla_sparse_substitute(gla_call *call, gla_matrix *x, gla_matrix t, gla_matrix b);

#ifdef __cplusplus
}
#endif
#endif
