// SPDX-License-Identifier: GPL-3.0-or-later
// Making sparse matrices.
#ifndef GLA_CORE_VALUE_COMPRESS_H
#define GLA_CORE_VALUE_COMPRESS_H

#include "core/value/matrix.h"

// Makes single values double, since no sparse matrix is single.
gla_status gla_widen(gla_call *call, gla_matrix *a);
// sparse (a), from any kind.
gla_status gla_make_sparse(gla_call *call, gla_matrix *a);
// With no entries, compressed along the shorter side.
gla_status gla_new_all_zero_sparse(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                                   int64_t cols);
// With a column of values on its diagonal, zeros included.
gla_status gla_new_sparse_diagonal(gla_call *call, gla_matrix *out, gla_dense values, int64_t rows,
                                   int64_t cols);

// Receives a back end's result, compressed by rows.
typedef struct gla_sparse_maker {
  gla_csr_maker maker;
  gla_call *call;
  gla_matrix matrix;
} gla_sparse_maker;
gla_sparse_maker gla_maker_for(gla_call *call, gla_type type, int64_t rows, int64_t cols);
// Drops the zeros of a matrix that this call has made.
gla_status gla_finish_sparse(gla_call *call, gla_matrix *made);

#endif
