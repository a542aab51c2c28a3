// SPDX-License-Identifier: GPL-3.0-or-later
// The entries of gla_sparse_ops, which says what each does.
#pragma once

#include "gla/reorder.h"
#include "gla/sparse.h"

namespace gla::sparse {

// inspect.hip
gla_status locate(const gla_csr *a, unsigned *findings);
gla_status diagonal(const gla_dense *column, const gla_csr *a, int64_t row, int64_t col);
gla_status sample(void *values, const gla_csr *pattern, const gla_dense *from);
gla_status list_entries(double *rows, double *cols, const gla_csr *a);
gla_status look_up(void *values, const gla_csr *a, const gla_places *places);
gla_status extremes(void *values, double *columns, const gla_csr *a, gla_ranking ranking);
// GLA_UNSUPPORTED unless each diagonal entry is there, with a reciprocal that is safe to form.
gla_status check_pivots(const gla_csr *t);
// The multiplications in a * b.
gla_status count_terms(int64_t *count, const gla_csr *a, const gla_csr *b);

// build.hip
gla_status mask(void *values, const gla_csr *a, gla_band band);
gla_status compress(gla_csr_maker *maker, const gla_dense *a, const int64_t *diagonals);
gla_status one_per_row(const gla_csr *out, const gla_csr *columns);
gla_status merge(const gla_csr *out, gla_merging merging, const gla_csr *a, const gla_csr *b);

// assemble.hip
gla_status survey_list(gla_list_survey *survey, const gla_list *list);
gla_status sort_list(gla_list *distinct, double *ranks, double *lasts, const gla_list *list,
                     int64_t extent);
gla_status assemble(gla_csr_maker *maker, int64_t rows, int64_t cols, const gla_places *places,
                    const gla_dense *values, gla_merging merging);

// blocks.hip
gla_status select(gla_csr_maker *maker, const gla_csr *a, const gla_list *rows,
                  const gla_list *cols);
gla_status erase(void *values, const gla_block *block);
gla_status paste(const gla_csr *out, const gla_block *blocks, int count);

// library_padding.hip
// Forms again the columns of y = a * x in which x starts with Inf or NaN.
gla_status mend_padded_product(const gla_dense *y, const gla_csr *a, const gla_dense *x);

// levels.hip
gla_status order_by_level(const gla_positions *order, const gla_csr *lower, bool *found);

// library_factor.hip, library_product.cpp and solve.hip
gla_status factor(void *values, const gla_csr *a, gla_factoring factoring, bool is_ordered);
gla_status multiply_dense(const gla_dense *y, const gla_csr *a, const gla_dense *x, gla_plan *kept);
gla_status multiply_sparse(gla_csr_maker *maker, const gla_csr *a, const gla_csr *b);
gla_status substitute(const gla_dense *x, const gla_csr *t, gla_shape shape, const gla_dense *b,
                      gla_plan *kept);

} // namespace gla::sparse
